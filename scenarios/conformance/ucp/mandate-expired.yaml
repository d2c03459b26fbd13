name: The business refuses an expired mandate
probe: true
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: expired
    deliberate: true
    expectOfOurs: { "$.messages[*].code": mandate_expired }
  # A sound mandate shows that the first was refused for its age, and not for its form.
  - checkout.call: complete_checkout
