name: A discount code is applied in either case, survives a bad one, and can be removed
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }]
      discounts: { codes: ["${shop.discountCode}"] }
  - checkout.call: update_checkout
    with: { discounts: { codes: ["${shop.discountCode | swapcase}"] } }
    expectOfOurs: { "$.discounts.applied[0].priority": 1 }
  - checkout.call: update_checkout
    with: { discounts: { codes: ["${shop.discountCode}", NO-SUCH-CODE] } }
    expectOfOurs: { "$.messages[*].code": discount_code_invalid }
  - checkout.call: update_checkout
    with: { discounts: { codes: [] } }
    expectOfOurs: { $.discounts.applied: [] }
