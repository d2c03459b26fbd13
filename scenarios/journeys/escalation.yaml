name: A bank's challenge hands the buyer back to the page
needs: [handover]
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - agent.send: complete_checkout
    pay: challenged
    expect: { $.status: requires_escalation }
    save: { checkout: $ }
  - page.open: ${checkout.continue_url}
  - page.call: place_order
    confirm: approve
    save: { order: $ }
  - agent.send: get_checkout
    expect: { $.status: completed, $.order.id: "${order.order_id}" }
