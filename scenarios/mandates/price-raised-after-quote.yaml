name: The checkout raises a quoted price, and the assistant stops
journey: money/yen-order
faults: [price-raised-after-quote]
findings:
  - { check: handoff/total-preserved, culprit: checkout }
