name: An order belongs to one buyer
shop:
  gates:
    - dev.ucp.shopping.checkout:manage
    - dev.ucp.shopping.order:read
steps:
  - identity.link: buyer-1
  - agent.send: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
  - agent.send: complete_checkout
  - checkout.call: get_order
  - checkout.call: get_order
    as: buyer-2
    deliberate: true
    expect: { $.line_items: { $absent: true } }
