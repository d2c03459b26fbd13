name: A cart's continue_url opens that cart in the shop, until the cart expires
needs: [mock]
steps:
  - checkout.call: create_cart
    with: { line_items: [{ item: { id: oolong }, quantity: 2 }] }
    save: { url: $.continue_url }
  - page.open: ${url}
  - page.shows: Roasted oolong
  - clock.advance: 7d
  - checkout.call: get_cart
    expect: { "$.messages[0].code": not_found }
  - page.call: add_to_cart
    with: { item: assam }
    expect: { "$.line_items[0].item.id": assam }
