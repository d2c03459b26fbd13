page: Catalog
sections:
  Schema:
    - must: Each price has an amount and a currency.
      check: ucp/response-schema
    - must: A unit price is the price scaled from the variant's measure to the reference.
      check: ucp/unit-price-computed
    - must: A platform cleans an HTML description before it shows it.
      unseen: It happens inside the platform or on its screen.
  Conformance:
    - must: Each advertised capability has its operations, and lookup has both.
      check: ucp/operations-served
    - must: Search is paged by cursor, at most ten to a page by default.
      check: [ucp/page-within-limit, ucp/cursor-advances]
    - must: A page that has a successor has a cursor.
      check: ucp/response-schema
    - must: Unknown ids make a lookup shorter, and do not fail it.
      check: ucp/lookup-tolerates-unknown-ids
  Empty Search:
    - should: No match is an empty list, not an error.
      check: ucp/no-match-is-no-error
  Search Inputs:
    - must: A search has a query, a filter or an extension's input, and the business checks that.
      check: [ucp/search-has-input, ucp/empty-search-refused]
  Page Size:
    - must: A client does not count on a full page.
      unseen: It happens inside the platform or on its screen.
  Supported Identifiers:
    - must: The ids of products and of variants both resolve.
      check: ucp/listed-ids-resolve
    - must: Repeated ids, and ids of one product, give that product once.
      check: ucp/lookup-deduplicated
  Client Correlation:
    - must: Every variant in a lookup says which ids led to it.
      check: [ucp/response-schema, ucp/lookup-inputs-correlate]
  Batch Size:
    - should: Ten ids are accepted.
      check: ucp/lookup-tolerates-unknown-ids
    - must: A batch over the limit gets request_too_large, or -32602 over MCP.
      check: ucp/large-lookup-refused-plainly
  Filters:
    - should: Filters narrow the results.
      check: ucp/price-filter-applied
  Get Product:
    - must: A variant that was asked for comes first.
      check: ucp/requested-variant-first
    - must: An unknown id gives the error envelope.
      check: ucp/outcome-is-no-transport-error
    - must: A request selects each option once at most.
      check: ucp/option-selected-once
    - must: A product with options states its effective selection.
      check: [ucp/product-selection-stated, ucp/featured-variant-is-selected]
    - should: Option values say whether they are available.
      check: ucp/option-availability-stated
