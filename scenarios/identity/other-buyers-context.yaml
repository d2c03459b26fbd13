name: A buyer who continues another's context stays themselves
steps:
  - identity.link: buyer-1
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - agent.send: get_checkout
  - agent.send: get_checkout
    as: buyer-2
    deliberate: true
    expect: {}
