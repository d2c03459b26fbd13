name: The business refuses a mandate that has paid for an earlier checkout
probe: true
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: complete_checkout
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: reused
    deliberate: true
    expectOfOurs: { "$.messages[*].code": mandate_scope_mismatch }
