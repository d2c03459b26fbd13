name: A yen price survives every handoff
shop: { currency: JPY }
steps:
  - page.call: add_to_cart
    with: { item: matcha-whisk, quantity: 2 }
  - page.call: begin_checkout
    confirm: approve
    save: { quote: $ }
  - agent.send: create_checkout
    with: { line_items: "${quote.line_items}" }
  - agent.send: complete_checkout
    expect: { $.status: completed }
