name: A request that is repeated on another transport is replayed, not done twice
needs: [mock]
steps:
  - checkout.call: create_checkout
    over: rest
    headers: &key { Idempotency-Key: 0b8f1c52-7d3e-4a96-b1c4-5e2a9d7f6c30 }
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    save: { first: $.id }
  - checkout.call: create_checkout
    over: mcp
    headers: *key
    with: *basket
    expect: { $.id: "${first}" }
