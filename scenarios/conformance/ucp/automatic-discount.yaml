name: An automatic discount stays when the codes are cleared
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: {}
      context: &claim { eligibility: ["${shop.eligibilityClaim}"] }
  - checkout.call: update_checkout
    with: { discounts: { codes: [] }, context: *claim, buyer: {} }
    expectOfOurs: { "$.discounts.applied[*].automatic": true }
