name: A repeated key replays the answer, unless the request differs
steps:
  - checkout.call: create_checkout
    headers: &key { Idempotency-Key: 5d0c6a3e-8f1b-4c7a-9e42-1b7d3f6a2c58 }
    with: &one { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    save: { first: $.id }
  - checkout.call: create_checkout
    headers: *key
    with: *one
    expect: { $.id: "${first}" }
  - checkout.call: create_checkout
    headers: *key
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
    deliberate: true
    status: 409
