name: One buyer reads another's order
journey: identity/other-buyers-order
faults: [order-open-to-any-buyer]
findings:
  - { check: handoff/buyers-kept-apart, culprit: checkout }
