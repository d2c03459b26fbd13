name: No request is carried out twice while the store of idempotency keys is down
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - merchant.store: outage
