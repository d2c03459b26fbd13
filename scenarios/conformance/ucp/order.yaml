name: An order keeps its lines and events, and is shown to no stranger
probe: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: complete_checkout
  - checkout.call: get_order
  - { merchant.order: ship, optional: true }
  - { merchant.order: refund, optional: true }
  - checkout.call: get_order
  - checkout.call: get_order
    signature: none
    headers: { Authorization: null }
    deliberate: true
    expect: { $.line_items: { $absent: true } }
  - { checkout.call: get_order, over: mcp, optional: true }
