name: Updates that break the business's own request constraints
probe: true
oneTransport: true
shop: { extras: [request-constraints] }
assistant: { release: "2026-08-25" }
steps:
  - ucp.constraints: checkout
    expect: { $.sent: 1 }
  - { ucp.constraints: cart, optional: true }
