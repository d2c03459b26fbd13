name: A checkout that lacks something cannot be completed
probe: true
needs: [dev.ucp.shopping.fulfillment]
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    deliberate: true
    expect: { $.status: incomplete }
