name: An address brings shipping options, and the chosen one is charged
probe: true
needs: [dev.ucp.shopping.fulfillment]
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - checkout.call: get_checkout
