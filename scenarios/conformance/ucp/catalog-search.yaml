name: A search needs an input, may find nothing, and filters by price
probe: true
steps:
  - checkout.call: search_catalog
    with: {}
    deliberate: true
    expectOfOurs: { $..code: invalid_request }
  - checkout.call: search_catalog
    with: { query: qzxjvkwq }
    expectOfOurs: { $.products: [] }
  - checkout.call: search_catalog
    with: { query: "${shop.query}" }
    save: { price: "$.products[0].price_range.min" }
  - checkout.call: search_catalog
    with: { filters: { price: { max: "${price.amount}" } }, context: &market { currency: "${price.currency}" } }
  - checkout.call: search_catalog
    with:
      query: ${shop.query}
      filters: { price: { min: "${price.amount}", max: "${price.amount}" } }
      context: *market
