name: The catalog is paged through in release 2026-08-25
journey: conformance/ucp/catalog-pages
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: search_catalog
    with: { query: sencha }
    expect: { $..unit_price.reference.display_text: g }
