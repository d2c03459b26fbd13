name: An embedded checkout shakes hands with its host, and starts
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - embedded.open: checkout
    delegate: [payment.credential]
    upgrade: true
