name: A buyer who denies consent links nothing, and buys as a guest
steps:
  - identity.link: buyer-1
    confirm: decline
    expect: { $.error: access_denied }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    expect: { $.buyer.email: { $absent: true } }
