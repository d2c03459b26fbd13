name: A checkout offers no payment handler that cannot pay for its items
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.restricted.item}" }, quantity: 1 }] }
