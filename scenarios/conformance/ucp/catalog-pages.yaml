name: Search results come in pages
probe: true
steps:
  - checkout.call: search_catalog
    with: { query: "${shop.broadQuery}" }
    expectOfOurs: { $.pagination.has_next_page: true }
  - checkout.call: search_catalog
    with: { query: "${shop.broadQuery}", pagination: { limit: 1 } }
    save: { cursor: $.pagination.cursor }
  - checkout.call: search_catalog
    with: { query: "${shop.broadQuery}", pagination: { limit: 1, cursor: "${cursor}" } }
  - checkout.call: search_catalog
    with: { query: "${shop.broadQuery}", pagination: { cursor: no-such-cursor } }
    deliberate: true
    expect: {}
