name: Yen multiplied by 100
journey: money/yen-order
faults: [amounts-times-100]
findings:
  - { check: handoff/total-preserved, culprit: agent }
