name: A second card saves the purchase
shop: { currency: JPY }
steps:
  - agent.send: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
  - agent.send: complete_checkout
    pay: declined
    expect:
      $.messages[*].code: payment_failed
      $.order: { $absent: true }
  - agent.send: complete_checkout
    expect: { $.status: completed }
