name: A repeated request is replayed, and a reused key conflicts
probe: true
steps:
  - &first
    checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { Idempotency-Key: "${uuid}" }
  - *first
  - <<: *first
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
    deliberate: true
    expect: { $..code: idempotency_conflict }
