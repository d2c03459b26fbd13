name: An unsigned webhook
journey: signatures/signed-purchase
faults: [webhook-unsigned]
findings:
  - { check: ucp/webhook-signed, culprit: checkout }
steps:
  - assistant.received: orders
    expect: { $.count: 0 }
