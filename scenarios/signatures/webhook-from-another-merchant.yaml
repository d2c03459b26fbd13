name: A webhook signed by another merchant
journey: signatures/signed-purchase
faults: [webhook-from-another-merchant]
findings:
  - { check: ucp/webhook-signer, culprit: checkout }
steps:
  - assistant.received: orders
    expect: { $.count: 0 }
