name: A request changed under its signature
journey: signatures/signed-purchase
faults: [request-changed-under-signature]
findings:
  - { check: ucp/digest-matches, culprit: assistant }
