name: The checkout charges more than the buyer approved
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
faults: [price-raised-after-approval]
findings:
  - { check: handoff/approved-amount-kept, culprit: checkout }
