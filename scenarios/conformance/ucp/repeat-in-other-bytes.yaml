name: The same JSON in other bytes conflicts with its idempotency key
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - http.send: POST
    path: /checkout-sessions
    headers: { Idempotency-Key: "${uuid}" }
    text: '{"line_items":[{"item":{"id":"${shop.item}"},"quantity":1}]}'
    deliberate: true
  - http.send: POST
    path: /checkout-sessions
    headers: { Idempotency-Key: "${uuid}" }
    text: '{"line_items": [{"quantity": 1, "item": {"id": "${shop.item}"}}]}'
    deliberate: true
    expect: { $.status: 409 }
