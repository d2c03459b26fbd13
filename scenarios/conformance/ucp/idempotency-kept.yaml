name: An idempotency key is kept for a day
probe: true
oneTransport: true
steps:
  - &first
    checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { Idempotency-Key: "${uuid}" }
  - merchant.store: age
  - *first
