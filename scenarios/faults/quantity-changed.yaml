name: One more than was asked for
journey: purchase
faults: [quantity-changed]
findings:
  - { check: handoff/items-preserved, culprit: agent }
