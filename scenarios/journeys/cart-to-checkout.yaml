name: A cart becomes a checkout, once
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: update_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 3 }] }
    save: { cart: $ }
  - checkout.call: create_checkout
    with: { cart_id: "${cart.id}", line_items: [] }
    expect: { "$.line_items[0].quantity": 3 }
    save: { first: $.id }
  - checkout.call: create_checkout
    with: { cart_id: "${cart.id}", line_items: [] }
    expect: { $.id: "${first}" }
  - checkout.call: complete_checkout
  - checkout.call: get_cart
  - checkout.call: cancel_cart
