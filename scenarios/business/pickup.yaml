name: An order is picked up at a store
needs: [mock]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
      buyer: ${shop.buyer}
      fulfillment: { methods: [{ type: pickup }] }
    expect: { "$.fulfillment.methods[0].destinations[*].name": Riverside }
  - checkout.call: update_checkout
    with:
      fulfillment:
        methods:
          - type: pickup
            line_item_ids: [li_1]
            selected_destination_id: store-river
            groups: [{ id: collection, selected_option_id: counter }]
    expect: { $.status: ready_for_complete, "$.totals[?@.type=='total'].amount": 865 }
  - checkout.call: complete_checkout
  - checkout.call: get_order
    expect:
      $.fulfillment.expectations[0].method_type: pickup
      $.fulfillment.expectations[0].destination.street_address: 2 River Road
