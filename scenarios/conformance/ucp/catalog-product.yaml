name: A product is read by its own id and by a variant's
probe: true
oneTransport: true
steps:
  - checkout.call: get_product
    with: { id: no-such-product }
    expectOfOurs: { "$.messages[*].code": not_found }
  - checkout.call: search_catalog
    with: { query: "${shop.broadQuery}", pagination: { limit: 50 } }
    save: { product: "$.products[?@.variants[1]]" }
  - checkout.call: get_product
    with: { id: "${product.id}" }
    expectOfOurs: { $.product.id: "${product.id}" }
  - checkout.call: get_product
    with: { id: "${product.variants[1].id}" }
  - checkout.call: get_product
    with: { id: "${product.id}", selected: "${product.variants[1].options}" }
  - checkout.call: get_product
    with: { id: "${product.id}", selected: ["${product.variants[0].options[0]}", "${product.variants[1].options[0]}"] }
    deliberate: true
    expect: {}
  # No variant may pass this filter.
  - checkout.call: get_product
    with: { id: "${product.id}", filters: { price: { max: 0 } } }
    deliberate: true
    expect: {}
