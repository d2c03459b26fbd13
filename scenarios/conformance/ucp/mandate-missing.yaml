name: The business refuses a completion without a mandate
probe: true
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: missing
    deliberate: true
    expectOfOurs: { "$.messages[*].code": mandate_required }
