page: Catalog lookup
musts: 16
withoutRow:
  Generated field tables that repeat a rule which has a row here, on the checkout page or in the overview: 8
sections:
  Batch Lookup:
    - must: An id of a product or a variant that the catalog has listed comes back, as such an id or as an input, to a later valid request without a filters member that has the same token and context. An answer with Actions and the refusal of a batch for its size are excused.
      check: [ucp/listed-ids-resolve, ucp/operations-served]
    - must: Repeated ids, and ids of one product, give that product once.
      times: 2
      check: ucp/lookup-deduplicated
    - must: Every variant in the answer has inputs, which are ids of the request.
      check: [ucp/response-schema, ucp/lookup-inputs-correlate]
    - must: A requested id is among the inputs in the answer if it is the id of a returned variant or, without filters, of a returned product. A variant's id is no input of another variant of its product, unless the product has that id too.
      times: 0
      check: ucp/lookup-inputs-correlate
    - must: A valid batch of more than ten ids gets a result, or else HTTP 400 with request_too_large, or -32602 over MCP.
      check: [ucp/large-lookup-refused-plainly, ucp/response-schema, ucp/operations-served]
    - should: Ten ids are accepted.
      check: ucp/lookup-tolerates-unknown-ids
  Get Product:
    - must: A variant that was asked for comes first, if the answer has it.
      check: ucp/requested-variant-first
    - must: If the variant that was asked for comes first, product.selected gives none of its options another label.
      times: 0
      check: ucp/featured-variant-is-selected
    - must: A request selects each option once at most.
      check: ucp/option-selected-once
    - must: A product with an option of several values has selected, which is empty only if the request has selected too.
      check: ucp/product-selection-stated
    - should: Each option value has available or exists.
      check: ucp/option-availability-stated
