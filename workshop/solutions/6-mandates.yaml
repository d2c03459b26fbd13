name: Two whisks, within a limit
assistant: { ap2: true }
steps:
  - buyer.allows: { amount: 2000, currency: USD }
  - checkout.call: create_checkout
    with:
      line_items:
        - { item: { id: matcha-whisk }, quantity: 2 }
  - checkout.call: complete_checkout
