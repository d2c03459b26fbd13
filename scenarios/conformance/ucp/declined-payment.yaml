name: A declined payment is a business outcome, and places no order
probe: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    pay: declined
    expectOfOurs: { "$.messages[*].code": payment_failed }
  - checkout.call: get_checkout
    expect: { $.order: { $absent: true } }
