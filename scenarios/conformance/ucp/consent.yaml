name: A consent that the buyer refuses stays refused
probe: true
needs: [dev.ucp.shopping.buyer_consent]
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: { consent: { marketing: false, analytics: true } }
