name: Charged in another currency
journey: purchase
faults: [currency-changed]
findings:
  - { check: handoff/currency-preserved, culprit: checkout }
