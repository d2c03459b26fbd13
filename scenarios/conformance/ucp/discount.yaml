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
    expect: { "$.discounts.applied[0].priority": 1 }
  - checkout.call: update_checkout
    with: { discounts: { codes: ["${shop.discountCode}", NO-SUCH-CODE] } }
    expect: { "$.messages[*].code": discount_code_invalid }
  - checkout.call: update_checkout
    with: { discounts: { codes: [] } }
    expect: { $.discounts.applied: [] }
