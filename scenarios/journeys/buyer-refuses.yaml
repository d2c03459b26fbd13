name: The buyer says no, on the page and to the assistant
steps:
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
    save: { cart: $ }
  - page.call: begin_checkout
    confirm: decline
    expect: { $.isError: true }
  - agent.send: create_checkout
    with: { line_items: "${cart.line_items}" }
  - agent.send: complete_checkout
    confirm: decline
    expect: { $.status: ready_for_complete }
  - agent.send: get_checkout
    expect: { $.order: { $absent: true } }
