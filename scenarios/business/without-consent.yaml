name: Consent that was not negotiated is neither kept nor reported
assistant: { without: [dev.ucp.shopping.buyer_consent] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    expect: { $.status: completed, $.buyer.consent: { $absent: true } }
