name: A revoked token is accepted
journey: identity/token-revoked
faults: [revoked-token-accepted]
findings:
  - { check: ucp/token-validated, culprit: checkout }
