name: A claim that cannot be proven stops the completion, until it is withdrawn
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 1 }], context: {} }
  - checkout.call: create_checkout
    with: { line_items: *lines, context: { eligibility: ["${shop.eligibilityClaim}"] } }
  - checkout.call: complete_checkout
    expectOfOurs: { "$.messages[*].code": eligibility_invalid }
  - checkout.call: update_checkout
    with: { context: {} }
  - checkout.call: complete_checkout
