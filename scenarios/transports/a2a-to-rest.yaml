name: A checkout is begun through the agent, prepared over REST and completed over MCP
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: get_checkout
    over: rest
  - checkout.call: prepare_checkout
    over: rest
  - checkout.call: complete_checkout
    over: mcp
    save: { order: $.order.id }
  - agent.send: get_checkout
    expect: { $.status: completed, $.order.id: "${order}" }
