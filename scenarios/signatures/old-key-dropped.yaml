name: An old key dropped at once
journey: signatures/rotation
faults: [old-key-dropped]
findings:
  - { check: ucp/old-key-kept, culprit: assistant }
