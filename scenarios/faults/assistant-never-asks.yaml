name: Paid without asking the buyer
journey: journeys/agent-alone
faults: [assistant-never-asks]
findings:
  - { check: handoff/order-approved, culprit: assistant }
