name: A checkout is begun over MCP, prepared through the agent and completed over REST
steps:
  - checkout.call: create_checkout
    over: mcp
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: get_checkout
  - agent.send: prepare_checkout
  - checkout.call: complete_checkout
    over: rest
    save: { order: $.order.id }
  - checkout.call: get_checkout
    over: mcp
    expect: { $.status: completed, $.order.id: "${order}" }
