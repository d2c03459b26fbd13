name: Both sides rotate their keys in the middle of a purchase
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - keys.rotate: assistant
  - checkout.call: prepare_checkout
  - keys.rotate: checkout
  - checkout.call: complete_checkout
  - assistant.received: orders
    expect: { $.count: 1 }
