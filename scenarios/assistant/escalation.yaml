name: The assistant hands over a checkout that needs the buyer
needs: [mock]
steps:
  - buyer.asks: Buy a painted mug.
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-painted }, quantity: 1 }] }
  - checkout.call: prepare_checkout
    expect: { $.status: requires_escalation }
  - assistant.ends: The shop needs you to review this order.
