name: A selected destination is kept, and an unknown one changes nothing
probe: true
needs: [dev.ucp.shopping.fulfillment]
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    save: { line: "$.line_items[0]" }
  - checkout.call: prepare_checkout
  - &unknown
    checkout.call: update_checkout
    with:
      line_items: [&line { id: "${line.id}", item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: "${shop.buyer}"
      fulfillment:
        methods: [{ type: shipping, line_item_ids: ["${line.id}"], selected_destination_id: no-such-address }]
    deliberate: true
    expect: { "$.messages[*].path": "$.fulfillment.methods[0].selected_destination_id" }
  - <<: *unknown
    with:
      line_items: [*line]
      buyer: "${shop.buyer}"
      fulfillment:
        methods: [{ type: pickup, line_item_ids: ["${line.id}"], selected_destination_id: no-such-store }]
