name: A checkout begun through the agent is paid in a frame that takes the payment itself
needs: [mock]
assistant: { release: "2026-08-25" }
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - agent.send: prepare_checkout
  - embedded.open: checkout
  - embedded.press: Pay
    confirm: approve
    expect: { $.checkout.status: completed, $.checkout.ucp.version: "2026-08-25" }
