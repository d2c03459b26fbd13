name: What a tool has added shows in the cart
needs: [mock]
steps:
  - page.open: /
    observe: true
  - page.call: view_cart
  - page.call: add_to_cart
    with: { item: assam }
  - page.call: view_cart
