name: A forged webhook
journey: signatures/signed-purchase
faults: [webhook-forged]
findings:
  - { check: ucp/signature-verifies, culprit: checkout }
