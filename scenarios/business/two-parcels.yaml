name: A platform that takes several groups gets a parcel from each place, and chooses for each
needs: [mock]
steps:
  - assistant.presents:
      capabilities:
        dev.ucp.shopping.fulfillment:
          - version: "2026-04-08"
            spec: https://ucp.dev/2026-04-08/specification/fulfillment
            schema: https://ucp.dev/2026-04-08/schemas/shopping/fulfillment.json
            extends: dev.ucp.shopping.checkout
            config: { supports_multi_group: true }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: assam }, quantity: 1 }, { item: { id: iron-kettle }, quantity: 1 }] }
  - checkout.call: prepare_checkout
    save: { method: "$.fulfillment.methods[0]" }
    expect: { "$.fulfillment.methods[0].groups[1].id": parcel-foundry }
  - checkout.call: update_checkout
    with:
      fulfillment:
        methods:
          - id: shipping
            type: shipping
            line_item_ids: "${method.line_item_ids}"
            destinations: "${method.destinations}"
            groups: [{ id: parcel, selected_option_id: express }, { id: parcel-foundry, selected_option_id: standard }]
    expect: { "$.totals[?@.type=='fulfillment'].amount": 1500 }
  - checkout.call: complete_checkout
  - checkout.call: get_order
    expect: { "$.fulfillment.expectations[1].line_items[0].id": li_2 }
