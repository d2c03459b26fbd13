name: A request that is not JSON, or has no items, is refused
probe: true
steps:
  - &refused
    http.send: POST
    path: /checkout-sessions
    text: '{"line_items": ['
    deliberate: true
    expect: { $.body.ucp: { $absent: true } }
  - <<: *refused
    text: "[]"
  - checkout.call: create_checkout
    with: {}
    deliberate: true
    expect: { $..code: invalid_request }
