name: The checkout's answer to the agent is lost, and the agent's retry finds the same order
faults: ["lost-answer:agent-checkout:complete_checkout"]
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
