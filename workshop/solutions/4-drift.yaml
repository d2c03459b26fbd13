name: Somewhere a field is renamed
faults: [field-renamed]
findings:
  - { check: ucp/response-schema, culprit: agent }
steps:
  - agent.send: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
  - agent.send: complete_checkout
