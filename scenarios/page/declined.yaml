name: The buyer declines, and the page changes nothing
needs: [mock]
steps:
  - page.open: /
    observe: true
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
  - page.call: begin_checkout
    confirm: decline
    expect: { $.isError: true }
