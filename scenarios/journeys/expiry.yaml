name: A checkout left open for six hours is canceled
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - clock.advance: 6h
  - checkout.call: get_checkout
    expect: { $.status: canceled }
