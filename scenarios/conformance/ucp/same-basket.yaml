name: One basket comes out the same again, and with attribution, an unknown claim or a price of the platform's own
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }], context: {} }
  - checkout.call: create_checkout
    with: *basket
  - checkout.call: create_checkout
    with: { <<: *basket, attribution: { utm_source: seamline, utm_medium: cpc } }
    expectOfOurs: { $.status: incomplete }
  - checkout.call: create_checkout
    with: { <<: *basket, context: { eligibility: [example.seamline.unknown_club] } }
    expectOfOurs: { "$.messages[*].code": eligibility_not_accepted }
  - checkout.call: create_checkout
    with: { <<: *basket, line_items: [{ item: { id: "${shop.item}", price: 1 }, quantity: 1 }] }
    deliberate: true
    expectOfOurs: { $.status: incomplete }
