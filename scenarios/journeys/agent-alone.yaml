name: A purchase through the agent alone
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: "${shop.quantity}" }] }
  - agent.send: complete_checkout
  - agent.send: get_checkout
