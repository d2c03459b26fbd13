name: In 2026-08-25 a unit price has one unit, and an id that does not resolve is not asked for again
assistant: { release: "2026-08-25" }
needs: [mock]
steps:
  - { checkout.call: lookup_catalog, with: { ids: [sencha-50] } }
  - { checkout.call: get_product, with: { id: no-such-tea }, expect: { "$.messages[0].code": not_found } }
  - checkout.call: get_product
    with: { id: sencha-50 }
    expect: { "$.product.variants[0].unit_price.reference.unit": GRM }
