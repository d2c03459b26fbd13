name: A cart becomes one checkout, with the cart's contents
probe: true
oneTransport: true
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }], buyer: { first_name: Cart } }
    save: { cart: $.id }
  - &convert
    checkout.call: create_checkout
    with:
      {
        cart_id: "${cart}",
        line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }],
        buyer: { first_name: Request },
      }
    expectOfOurs: { $.buyer.first_name: Cart }
  - *convert
  - checkout.call: update_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_cart
    expectOfOurs: { "$.line_items[0].quantity": 1 }
