name: The business refuses a mandate for a checkout that it did not sign
probe: true
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: edited
    deliberate: true
    expectOfOurs: { "$.messages[*].code": merchant_authorization_invalid }
