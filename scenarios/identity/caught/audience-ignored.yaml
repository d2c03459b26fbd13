name: A token for another shop is accepted
journey: identity/token-other-audience
faults: [audience-ignored]
findings:
  - { check: ucp/token-validated, culprit: checkout }
