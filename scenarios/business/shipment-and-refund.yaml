name: An order is shipped in part, delivered, and refunded in two steps
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-blue }, quantity: 2 }, { item: { id: assam }, quantity: 1 }] }
  - checkout.call: complete_checkout
    expect: { "$.totals[?@.type=='total'].amount": 4396 }
  - merchant.order: ship
    with: { line_items: [{ id: li_1, quantity: 1 }] }
  - checkout.call: get_order
    expect: { "$.line_items[0].status": partial, "$.line_items[1].status": processing }
  - merchant.order: refund
    with: { line_items: [{ id: li_2, quantity: 1 }] }
  - merchant.order: ship
  - merchant.order: deliver
  - merchant.order: refund
  - checkout.call: get_order
    expect:
      $.line_items[0].status: fulfilled
      $.line_items[1].status: removed
      $.fulfillment.events[2].line_items: [{ id: li_1, quantity: 2 }]
      $.adjustments[0].totals[0].amount: -864
      $.adjustments[1].totals[0].amount: -3532
  - merchant.order: refund
    expect: { $.content: There is nothing to refund. }
