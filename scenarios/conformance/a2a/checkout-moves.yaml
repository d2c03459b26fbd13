name: Every operation on a checkout in each state, through an agent
probe: true
steps:
  - agent.moves: new checkout
  - agent.moves: ready checkout
  - agent.moves: canceled checkout
  - { agent.moves: completed checkout, optional: true }
  - a2a.tasks: close
