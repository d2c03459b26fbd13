name: A total above its parts
journey: journeys/agent-alone
faults: [hidden-surcharge]
findings:
  - { check: ucp/totals-add-up, culprit: checkout }
