name: The agent retries a completion under a new key
journey: network/lost-answer-behind-agent
faults: [agent-retries-with-new-key]
findings:
  - { check: handoff/retry-keeps-key, culprit: agent }
