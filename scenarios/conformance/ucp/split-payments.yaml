name: A split payment is paid in full, or not at all
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [split-payments] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.split: [{ amount: 1 }]
    deliberate: true
    expectOfOurs: &failed { "$.messages[*].code": payment_failed }
  - checkout.call: get_checkout
  - { checkout.split: [{ amount: 1000000000000 }, {}], deliberate: true, expectOfOurs: *failed }
  - checkout.call: get_checkout
  - {
      checkout.split: [{ amount: 1 }, { pay: declined, amount: 1 }, {}],
      deliberate: true,
      expectOfOurs: *failed,
      optional: true,
    }
  - checkout.call: get_checkout
  - { checkout.split: [{}, { pay: declined, amount: 1 }], deliberate: true, expectOfOurs: *failed, optional: true }
  - checkout.call: get_checkout
  - checkout.split: [{ amount: 1 }, {}]
    expectOfOurs: { $.status: completed, "$.payment.instruments[0].amount": 1 }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - {
      checkout.split: [&one { amount: 1 }, *one, *one, *one, *one, *one, *one, {}],
      deliberate: true,
      expectOfOurs: *failed,
    }
