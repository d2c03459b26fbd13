name: A completion with two instruments fails
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: prepare_checkout
  - checkout.call: complete_checkout
    deliberate: true
    with: { payment: { instruments: ["${shop.payment.approved}", "${shop.payment.declined}"] } }
    expectOfOurs: { "$.messages[*].code": payment_failed }
