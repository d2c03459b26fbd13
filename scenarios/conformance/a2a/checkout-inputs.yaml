name: A checkout request that its schema forbids breaks nothing at an agent
probe: true
shares: 4
steps:
  - agent.inputs: create_checkout
  - agent.inputs: update_checkout
  - { agent.inputs: complete_checkout, optional: true }
  - a2a.tasks: close
