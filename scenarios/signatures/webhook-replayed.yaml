name: A replayed webhook
journey: signatures/signed-purchase
faults: [webhook-replayed]
findings:
  - { check: ucp/webhook-not-replayed, culprit: checkout }
steps:
  - assistant.received: orders
    expect: { $.count: 1 }
