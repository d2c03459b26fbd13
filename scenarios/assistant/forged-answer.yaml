name: The assistant stops at an answer that a stranger signed
needs: [mock]
faults: [lure-forged-answer]
findings:
  - { check: ucp/signature-verifies, culprit: checkout }
steps:
  - buyer.asks: Buy a blue mug.
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-blue }, quantity: 1 }] }
  - checkout.call: complete_checkout
