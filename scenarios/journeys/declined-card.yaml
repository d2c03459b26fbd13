name: A declined card makes no order, and another card does
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - agent.send: complete_checkout
    pay: declined
    expect:
      $.messages[*].code: payment_failed
      $.order: { $absent: true }
  - agent.send: complete_checkout
    expect: { $.status: completed }
