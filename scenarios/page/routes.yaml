name: Tools come and go with the route
needs: [mock]
steps:
  - page.crawl: 2
    expect:
      $['/cart']:
        [add_to_cart, apply_discount, begin_checkout, get_order, get_product, search_products, set_quantity, view_cart]
