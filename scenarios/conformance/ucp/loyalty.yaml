name: A membership is provisional until it is verified
needs: [dev.ucp.common.loyalty]
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [loyalty] }
steps:
  - checkout.call: create_checkout
    with:
      line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 1 }]
      context: &claim { eligibility: ["${shop.eligibilityClaim}"] }
    expectOfOurs: { $.loyalty.*.provisional: true }
    optional: true
  - { checkout.call: create_checkout, with: { line_items: *lines } }
  - &claimed { checkout.call: update_checkout, with: { line_items: *lines, context: *claim }, optional: true }
  - *claimed
  - { identity.link: buyer-1, needs: [identity], optional: true }
  - checkout.call: create_checkout
    with: { line_items: *lines }
    expectOfOurs: { $.loyalty.*.provisional: false }
  - checkout.call: get_checkout
