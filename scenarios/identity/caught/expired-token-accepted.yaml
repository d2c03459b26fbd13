name: An expired token is accepted
journey: identity/token-expired
faults: [expired-token-accepted]
findings:
  - { check: ucp/token-validated, culprit: checkout }
