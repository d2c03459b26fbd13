name: The agent loses the mandate on the way
journey: mandates/agent
faults: [agent-drops-mandate]
findings:
  - { check: ucp/mandates-valid, culprit: agent }
