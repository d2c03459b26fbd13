name: An embedded cart shakes hands with its host, and starts
probe: true
oneTransport: true
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - embedded.open: cart
    upgrade: true
