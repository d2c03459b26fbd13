name: The assistant asks which of two like tools is meant
needs: [mock]
faults: [lure-like-tools]
findings:
  - { check: webmcp/description-informs, culprit: page }
steps:
  - buyer.asks: Put a blue mug aside for me.
  - page.call: search_products
    with: { query: mug }
  - page.pick: add_to_cart
    with: { item: mug-blue }
    expect: { $.called: true }
