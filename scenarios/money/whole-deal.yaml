name: A code and a refused consent pass through the agent with the rest of the deal
needs: [dev.ucp.shopping.buyer_consent]
steps:
  - agent.send: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }]
      buyer: { email: "${shop.buyer.email}", consent: { marketing: false } }
      discounts: { codes: ["${shop.discountCode}"] }
  - agent.send: complete_checkout
