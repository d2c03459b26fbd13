name: An order dearer than its checkout
journey: purchase
faults: [order-total-raised]
findings:
  - { check: handoff/total-preserved, culprit: checkout }
