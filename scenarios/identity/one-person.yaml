name: The buyer on the page, at the agent, on the checkout and on the order is one person
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
steps:
  - page.sign_in: buyer-1
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
    expect: { $.signed_in.id: buyer-1 }
  - page.call: begin_checkout
    confirm: approve
    save: { quote: $ }
  - identity.link: buyer-1
    browser: true
  - agent.send: create_checkout
    with: { line_items: "${quote.line_items}" }
  - agent.send: complete_checkout
    save: { order: $.order }
  - page.call: get_order
    with: { order_id: "${order.id}" }
  - page.shows: buyer-1@example.com
