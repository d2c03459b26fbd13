name: A dialog that approves itself
journey: journeys/page-alone
faults: [page-approves-itself]
findings:
  - { check: handoff/order-approved, culprit: page }
