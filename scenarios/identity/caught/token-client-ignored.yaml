name: A token of another platform is accepted
journey: identity/token-other-platform
faults: [token-client-ignored]
findings:
  - { check: ucp/token-validated, culprit: checkout }
