name: A repeated request for a cart is replayed, and a reused key conflicts
probe: true
oneTransport: true
steps:
  - &first
    checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { Idempotency-Key: "${uuid}" }
  - *first
  - <<: *first
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
    deliberate: true
    expect: { $..code: idempotency_conflict }
