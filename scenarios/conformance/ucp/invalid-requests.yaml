name: A request that is not JSON, or has no items, is refused
probe: true
steps:
  - &refused
    http.send: POST
    path: /checkout-sessions
    text: '{"line_items": ['
    deliberate: true
    expectOfOurs: { $.body.ucp: { $absent: true } }
  - <<: *refused
    text: "[]"
  - { <<: *refused, text: "{}" }
