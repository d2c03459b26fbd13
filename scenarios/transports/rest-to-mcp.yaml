name: A checkout is begun over REST, prepared over MCP and completed through the agent
steps:
  - checkout.call: create_checkout
    over: rest
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: get_checkout
    over: mcp
  - checkout.call: prepare_checkout
    over: mcp
  - agent.send: complete_checkout
    save: { order: $.order.id }
  - checkout.call: get_checkout
    over: rest
    expect: { $.status: completed, $.order.id: "${order}" }
