name: The bank's surfaces shake hands with the platform, and say when they are done
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [payment-authentication] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - { checkout.call: complete_checkout, pay: challenged, expectOfOurs: { $.status: complete_in_progress } }
  - checkout.authenticate: Confirm
    expectOfOurs: { $.status: completed }
