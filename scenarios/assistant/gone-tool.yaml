name: The assistant leaves alone a tool that went with the route
needs: [mock]
steps:
  - buyer.asks: Start a checkout for a blue mug, and then add a whisk.
  - page.call: add_to_cart
    with: { item: mug-blue }
  - page.call: begin_checkout
    confirm: approve
  - page.pick: add_to_cart
    with: { item: matcha-whisk }
    expect: { $.called: false }
