name: The assistant discards a response with a foreign state
journey: linked
faults: [other-state-in-redirect]
findings:
  - { check: ucp/oauth-response-identified, culprit: identity }
