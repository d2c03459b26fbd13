name: A retry after a lost answer buys twice
journey: network/lost-answer-behind-agent
faults: [retry-buys-twice]
findings:
  - { check: handoff/one-order-per-approval, culprit: checkout }
