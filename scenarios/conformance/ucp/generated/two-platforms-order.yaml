name: A second platform is not shown the first one's order
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
  - checkout.call: get_order
  - assistant.presents: { keys: other-platform }
  - { checkout.call: get_order, deliberate: true, expect: {} }
