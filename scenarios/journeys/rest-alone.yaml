name: A purchase over UCP REST alone
steps:
  - checkout.call: search_catalog
    with: { query: "${shop.query}" }
  - checkout.call: lookup_catalog
    with: { ids: ["${shop.item}"] }
  - checkout.call: get_product
    with: { id: "${shop.item}" }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: "${shop.quantity}" }] }
  - checkout.call: complete_checkout
  - checkout.call: get_order
