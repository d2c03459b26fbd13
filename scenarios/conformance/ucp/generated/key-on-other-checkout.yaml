name: An idempotency key of one checkout conflicts on another
probe: true
oneTransport: true
steps:
  - &open
    checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - &cancel { checkout.call: cancel_checkout, headers: { Idempotency-Key: "${uuid}" } }
  - *open
  - { <<: *cancel, deliberate: true, expect: {} }
  - checkout.call: get_checkout
