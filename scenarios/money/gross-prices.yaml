name: Prices that include tax are charged as they were shown
# Our business adds no tax in Kuwait, so there its prices are final.
needs: [mock]
shop: { prices: gross }
steps:
  - page.call: add_to_cart
    with: { item: "${shop.item}", quantity: 8 }
  - page.call: begin_checkout
    confirm: approve
    save: { quote: $ }
  - checkout.call: create_checkout
    with: { line_items: "${quote.line_items}" }
  - checkout.call: prepare_checkout
    with: { address: { address_country: KW } }
