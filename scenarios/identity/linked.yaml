name: A linked buyer buys through the agent, and reads the order
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
steps:
  - identity.link: buyer-1
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - agent.send: complete_checkout
  - checkout.call: get_order
