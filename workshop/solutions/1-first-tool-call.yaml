name: Three whisks
steps:
  - page.call: search_products
    with: { query: whisk }
  - page.call: add_to_cart
    with: { item: matcha-whisk, quantity: 3 }
  - page.call: begin_checkout
    confirm: approve
