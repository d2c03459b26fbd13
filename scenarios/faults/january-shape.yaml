name: The shape of an older release
journey: journeys/agent-alone
faults: [january-shape]
findings:
  - { check: ucp/release-shape, culprit: checkout }
