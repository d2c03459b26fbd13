name: A discount comes off the total, and a wrong code only warns
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 3 }]
      discounts: { codes: ["${shop.discountCode}", NO-SUCH-CODE] }
    expect:
      $.discounts.applied[*].code: ${shop.discountCode}
      $.messages[*].code: discount_code_invalid
  - checkout.call: complete_checkout
  - checkout.call: get_order
