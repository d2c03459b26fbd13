name: The assistant discards a response that names another issuer
journey: linked
faults: [other-issuer-in-redirect]
findings:
  - { check: ucp/oauth-response-identified, culprit: identity }
