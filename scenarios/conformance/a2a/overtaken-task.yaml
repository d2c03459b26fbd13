name: A task whose checkout was completed by another way cannot be canceled
probe: true
oneTransport: true
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
  - a2a.tasks: close
