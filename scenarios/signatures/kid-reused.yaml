name: A new key under the old kid
journey: signatures/rotation
faults: [kid-reused]
findings:
  - { check: ucp/signature-verifies, culprit: assistant }
