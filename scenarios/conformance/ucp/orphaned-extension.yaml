name: An extension goes when its parent is not shared
probe: true
oneTransport: true
steps:
  - assistant.presents: { without: [dev.ucp.shopping.checkout] }
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    expect: { "$.ucp.capabilities['dev.ucp.shopping.fulfillment']": { $absent: true } }
