name: A cart is filled, replaced and canceled
probe: true
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }], buyer: { phone_number: "+12025550143" } }
  - checkout.call: update_cart
    with:
      line_items:
        - { item: { id: "${shop.item}" }, quantity: 2 }
        - { item: { id: "${shop.otherItem}" }, quantity: 1 }
    expect: {}
    optional: true
  - checkout.call: update_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }], buyer: { first_name: Test } }
    expect: { $.buyer.phone_number: { $absent: true } }
  - checkout.call: get_cart
    expect: { "$.line_items[0].quantity": 1 }
  - checkout.call: cancel_cart
    expect: { "$.line_items[0].quantity": 1 }
  - checkout.call: get_cart
    expectOfOurs: { "$.messages[*].code": not_found }
