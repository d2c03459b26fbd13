name: The assistant links no account at a server that names another issuer
journey: assistant/linked
faults: [lure-other-issuer]
findings:
  - { check: ucp/oauth-metadata, culprit: checkout }
