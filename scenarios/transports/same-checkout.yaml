name: The same request gives the same checkout over REST, MCP and A2A
steps:
  - checkout.call: create_checkout
    over: rest
    with: &request
      line_items: [{ item: { id: "${shop.item}" }, quantity: 3 }]
      buyer: ${shop.buyer}
      fulfillment: { methods: [{ type: shipping, destinations: ["${shop.address}"] }] }
    save: { first: $ }
  - checkout.call: create_checkout
    over: mcp
    with: *request
    expect: &same { $.line_items: "${first.line_items}", $.totals: "${first.totals}", $.status: "${first.status}" }
  - agent.send: create_checkout
    with: *request
    expect: *same
