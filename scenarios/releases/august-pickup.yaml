name: In 2026-08-25 a store is selected by its id alone
assistant: { release: "2026-08-25" }
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: update_checkout
    with: { fulfillment: { methods: [{ type: pickup, line_item_ids: [li_1], selected_destination_id: store-river }] } }
    expect:
      $.fulfillment.methods[0].selected_destination_id: store-river
      $.fulfillment.methods[0].destinations[1].type: business_location
