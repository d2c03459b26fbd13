name: A slow bank leaves the checkout in progress, and the order follows
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    pay: pending
    expect: { $.status: complete_in_progress }
  - clock.advance: 5s
  - checkout.call: get_checkout
    expect: { $.status: completed }
  - checkout.call: get_order
  # A step that does not expect the wait sits it out.
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
    pay: pending
    expect: { $.status: completed }
