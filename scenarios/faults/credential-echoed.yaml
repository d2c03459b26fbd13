name: A payment token sent back
journey: journeys/rest-alone
faults: [credential-echoed]
findings:
  - { check: ucp/credentials-withheld, culprit: checkout }
