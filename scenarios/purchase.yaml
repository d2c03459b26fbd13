name: One purchase through WebMCP, A2A and UCP
description: The assistant fills a cart on the page, buys through the merchant's agent, and finds the order on the page.
steps:
  - page.call: search_products
    with: { query: "${shop.query}" }
  - page.call: add_to_cart
    with: { item: "${shop.item}", quantity: "${shop.quantity}" }
  - page.call: begin_checkout
    confirm: approve
    save: { quote: $ }

  - discover: card
  - agent.send: create_checkout
    with: { line_items: "${quote.line_items}" }
  - agent.send: prepare_checkout
  - agent.send: update_checkout
    with: { discounts: { codes: ["${shop.discountCode}"] } }
    optional: true
    onlyIfYours: [agent]
  - agent.send: complete_checkout
    save: { order: $.order }

  - page.call: get_order
    with: { order_id: "${order.id}" }
  - page.shows: via agent

  # A business may show an order only to the agent that placed it, so any answer will do.
  - checkout.call: get_order
    expect: {}
    optional: true
    onlyIfYours: [checkout]
