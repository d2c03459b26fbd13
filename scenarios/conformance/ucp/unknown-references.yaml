name: Requests that fit their schema, and name what does not exist
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    save: { line: "$.line_items[0]" }
  - checkout.call: update_checkout
    id: 00000000-0000-4000-8000-000000000000
    with: { line_items: *lines }
    deliberate: true
    expect: {}
  - { checkout.call: cancel_checkout, id: 00000000-0000-4000-8000-000000000000, deliberate: true, expect: {} }
  - checkout.call: update_checkout
    with: { line_items: [&line { id: "${line.id}", item: { id: "${shop.item}" }, quantity: 1 }, *line] }
    deliberate: true
    expect: {}
  - &fulfillment
    checkout.call: update_checkout
    with:
      line_items: [*line]
      buyer: "${shop.buyer}"
      fulfillment:
        methods: [{ type: shipping, line_item_ids: ["${line.id}"], selected_destination_id: no-such-address }]
    deliberate: true
    expect: {}
    optional: true
    needs: [dev.ucp.shopping.fulfillment]
  - <<: *fulfillment
    with:
      line_items: [*line]
      buyer: "${shop.buyer}"
      fulfillment:
        methods: [{ type: pickup, line_item_ids: ["${line.id}"], selected_destination_id: no-such-store }]
  - <<: *fulfillment
    with:
      line_items: [*line]
      buyer: "${shop.buyer}"
      fulfillment:
        methods:
          - type: shipping
            line_item_ids: ["${line.id}"]
            destinations: ["${shop.address}"]
            groups: [{ id: no-such-group, selected_option_id: no-such-option }]
