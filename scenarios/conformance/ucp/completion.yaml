name: A checkout is completed despite an unknown claim, and then stays as it is
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      context: { eligibility: [example.seamline.unknown_club] }
  - checkout.call: complete_checkout
  - checkout.call: update_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
    expect: { $.ucp.status: error }
  - checkout.call: cancel_checkout
    expect: { $.ucp.status: error }
  - checkout.call: get_checkout
