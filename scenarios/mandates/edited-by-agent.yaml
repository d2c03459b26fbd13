name: The agent rewords a signed checkout, and the assistant stops
journey: mandates/agent
faults: [agent-edits-signed-checkout]
findings:
  - { check: ucp/checkout-authorized, culprit: agent }
