name: A discount code that does not exist gets a warning
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      discounts: { codes: [NO-SUCH-CODE] }
    expectOfOurs: { "$.messages[*].code": discount_code_invalid }
