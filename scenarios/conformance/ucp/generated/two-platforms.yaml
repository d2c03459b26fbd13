name: A second platform gets nothing of the first one's checkout or cart
probe: true
oneTransport: true
steps:
  - checkout.call: create_cart
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    optional: true
  - &first
    checkout.call: create_checkout
    with: *basket
    headers: { Idempotency-Key: "${uuid}" }
  - assistant.presents: { keys: other-platform }
  - &refused { checkout.call: get_checkout, deliberate: true, expect: {} }
  - { <<: *refused, checkout.call: update_checkout, with: *basket }
  - { <<: *refused, checkout.call: cancel_checkout }
  - { <<: *refused, checkout.call: get_cart, optional: true }
  - { <<: *refused, checkout.call: cancel_cart, optional: true }
  - { <<: *first, deliberate: true, expect: {} }
