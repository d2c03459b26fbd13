name: A new key used before it is published
journey: signatures/rotation
faults: [key-used-before-published]
findings:
  - { check: ucp/signing-key-published, culprit: assistant }
