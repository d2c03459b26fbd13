name: A quantity in another unit never passes for a count of pieces
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
  - checkout.call: update_checkout
    with:
      line_items:
        - { item: { id: "${shop.item}", quantity_unit: { unit: MTR, scale: 3, display_text: m } }, quantity: 2 }
    expectOfOurs: { "$.messages[*].code": quantity_unit_mismatch }
