name: One item is shipped abroad and another picked up, each taxed where it arrives
needs: [mock]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: glass-teapot }, quantity: 1 }, { item: { id: matcha }, quantity: 1 }]
      buyer: ${shop.buyer}
  - checkout.call: update_checkout
    with:
      fulfillment:
        methods:
          - type: shipping
            line_item_ids: [li_1]
            destinations: [{ id: home, street_address: 1 Example Street, address_country: GB }]
            selected_destination_id: home
            groups: [{ id: parcel, selected_option_id: standard }]
          - type: pickup
            line_item_ids: [li_2]
            selected_destination_id: store-market
            groups: [{ id: collection, selected_option_id: curbside }]
    expect:
      $.totals[?@.type=='fulfillment'].amount: 700
      $.totals[?@.type=='tax'].amount: 838
  - checkout.call: complete_checkout
  - checkout.call: get_order
    expect: { "$.fulfillment.expectations[1].line_items": [{ id: li_2, quantity: 1 }] }
