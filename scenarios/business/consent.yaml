name: The buyer's consent is kept through to the order
needs: [dev.ucp.shopping.buyer_consent]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: { email: "${shop.buyer.email}", consent: { analytics: true, marketing: false } }
  - agent.send: complete_checkout
    expect: { $.status: completed, $.buyer.consent: { analytics: true, marketing: false } }
