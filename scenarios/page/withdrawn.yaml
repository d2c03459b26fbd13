name: The assistant withdraws a call while the buyer is being asked
needs: [mock]
steps:
  - page.open: /
    observe: true
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
  - page.call: begin_checkout
    confirm: cancel
    expect: { $.isError: true }
