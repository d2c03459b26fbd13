name: The business refuses the mandate for another open checkout
probe: true
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: other-checkout
    deliberate: true
    expectOfOurs: { "$.messages[*].code": mandate_scope_mismatch }
