name: A checkout cannot be updated while its completion is under way
probe: true
assistant: { release: "2026-08-25" }
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - { checkout.call: complete_checkout, pay: pending, expect: { $.status: complete_in_progress } }
  - checkout.call: update_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
    deliberate: true
    expect: {}
  - { checkout.call: get_checkout, expect: {} }
