name: Free shipping comes off the total once
needs: [mock]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: mug-blue }, quantity: 2 }]
      discounts: { codes: [FREESHIP] }
  - checkout.call: prepare_checkout
    expect: { "$.totals[?@.type=='discount'].amount": -500 }
