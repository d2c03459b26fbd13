name: A checkout is completed despite an unknown claim
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      context: { eligibility: [example.seamline.unknown_club] }
  - checkout.call: complete_checkout
  - checkout.call: get_checkout
