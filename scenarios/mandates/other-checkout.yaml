name: The assistant sends the mandate for another checkout
assistant: { ap2: true }
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: prepare_checkout
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
    mandate: other-checkout
    expect: { "$.messages[*].code": mandate_scope_mismatch }
findings:
  - { check: ucp/mandates-valid, culprit: assistant }
