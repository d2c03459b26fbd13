name: The assistant sends a mandate a second time
assistant: { ap2: true }
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
    mandate: reused
    expect: { "$.messages[*].code": mandate_scope_mismatch }
findings:
  - { check: ucp/mandates-valid, culprit: assistant }
