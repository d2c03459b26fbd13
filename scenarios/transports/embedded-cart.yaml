name: The buyer changes a cart in a host's frame, and the assistant buys it
needs: [mock]
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - embedded.open: cart
  - embedded.press: One more
    until: ep.cart.line_items.change
  - embedded.press: Done
    save: { cart: $.cart }
  - checkout.call: create_checkout
    with: { cart_id: "${cart.id}", line_items: "${cart.line_items}" }
  - checkout.call: complete_checkout
    expect: { $.status: completed, "$.line_items[0].quantity": 2 }
