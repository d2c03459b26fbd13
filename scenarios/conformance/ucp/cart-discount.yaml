name: A cart's discount code goes with it to the checkout
probe: true
oneTransport: true
steps:
  - checkout.call: create_cart
    with:
      {
        line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 2 }],
        discounts: { codes: ["${shop.discountCode}"] },
      }
    save: { cart: $.id }
  - checkout.call: create_checkout
    with: { cart_id: "${cart}", line_items: *lines }
