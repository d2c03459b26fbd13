page: Catalog lookup
musts: 16
withoutRow:
  Generated field tables that repeat a rule which has a row here, on the checkout page or in the overview: 8
sections:
  Batch Lookup:
    - must: An id of a product or a variant that the catalog has listed resolves, in a request without filters or context.
      check: ucp/listed-ids-resolve
    - must: Repeated ids, and ids of one product, give that product once.
      times: 2
      check: ucp/lookup-deduplicated
    - must: Every variant in the answer has inputs, which are ids of the request.
      check: [ucp/response-schema, ucp/lookup-inputs-correlate]
    - must: They list every id of the request that led to that variant.
      times: 0
    - must: A batch of more than ten ids that is refused gets request_too_large, or -32602 over MCP.
      check: ucp/large-lookup-refused-plainly
    - should: Ten ids are accepted.
      check: ucp/lookup-tolerates-unknown-ids
  Get Product:
    - must: A variant that was asked for comes first, if the answer has it.
      check: ucp/requested-variant-first
    - must: A request selects each option once at most.
      check: ucp/option-selected-once
    - must: A product with an option of several values has selected, which is empty only if the request brought selections to relax.
      check: ucp/product-selection-stated
    - should: Option values say whether they are available.
      check: ucp/option-availability-stated
