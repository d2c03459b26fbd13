name: The checkout completes one checkout on the mandate for another
assistant: { ap2: true }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    mandate: other-checkout
    deliberate: true
faults: [mandate-checked-against-itself]
findings:
  - { check: ucp/bad-mandate-refused, culprit: checkout }
