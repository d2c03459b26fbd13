page: Catalog over REST
musts: 18
withoutRow:
  Generated field tables that repeat a rule of the lookup page, the checkout page or the overview: 11
  That a platform's URL ends in /.well-known/ucp, which the signatures page and the examples here contradict, so that either reading passes: 1
sections:
  POST /catalog/product:
    - must: An answer with a 2xx status is a product, or the error envelope with ucp.status error.
      times: 2
      check: ucp/response-schema
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary whose profile is a string.
      times: 2
      check: ucp/platform-named
  Conformance:
    - must: A valid request under a capability that is advertised, and negotiated as far as is known, gets no 405 or 501. A search or lookup gets no 404 without a code, and get_product none for an id that the same caller was shown, if it has no filters and the same context.
      times: 2
      check: [ucp/operations-served, ucp/listed-ids-resolve]
    - must: Prices have an amount and a currency.
      times: 0
      check: ucp/response-schema
    - must: A page keeps to the limit of its request. The same search with that limit and its cursor gets no transport error or error envelope within a minute, and not only products of that page again.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances, ucp/operations-served]
    - must: A valid lookup of up to ten ids gets a list of products, also if ids are unknown. A refusal for its size only warns.
      times: 0
      check: [ucp/lookup-tolerates-unknown-ids, ucp/response-schema, ucp/operations-served]
    - must: A valid batch of more than ten ids gets a result, or else HTTP 400 with request_too_large.
      times: 0
      check: [ucp/large-lookup-refused-plainly, ucp/response-schema, ucp/operations-served]
