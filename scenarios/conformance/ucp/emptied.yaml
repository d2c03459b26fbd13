name: A checkout that loses its last item is no longer ready
probe: true
needs: [dev.ucp.shopping.fulfillment]
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: prepare_checkout
    save: { ready: $ }
  # A business may refuse an empty list.
  - checkout.call: update_checkout
    with: { line_items: [], buyer: "${shop.buyer}", fulfillment: "${ready.fulfillment}" }
    deliberate: true
    expect: {}
