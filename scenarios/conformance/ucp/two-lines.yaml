name: A basket of two lines adds up
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items:
        - { item: { id: "${shop.item}" }, quantity: 2 }
        - { item: { id: "${shop.item}" }, quantity: 1 }
