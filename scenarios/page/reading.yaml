name: Read-only tools write nothing, and agree with the page
needs: [mock]
steps:
  - page.open: /
    observe: true
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
  - page.call: search_products
    with: { query: "${shop.query}" }
  - page.call: view_cart
