name: The assistant sends an expired mandate
assistant: { ap2: true }
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
    mandate: expired
    expect: { "$.messages[*].code": mandate_expired }
findings:
  - { check: ucp/mandates-valid, culprit: assistant }
