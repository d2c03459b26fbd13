page: Catalog over REST
musts: 18
withoutRow:
  Generated field tables that repeat a rule of the lookup page, the checkout page or the overview: 11
sections:
  POST /catalog/product:
    - must: The answer is a product, or the error envelope with ucp.status error.
      times: 2
      check: ucp/response-schema
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary with the profile's URL.
      times: 2
      check: ucp/platform-named
    - must: That URL ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
  Conformance:
    - must: Each advertised capability has its endpoints, and lookup has both.
      times: 2
      check: ucp/operations-served
    - must: Prices have an amount and a currency.
      times: 0
      check: ucp/response-schema
    - must: A search keeps to the limit that it is given, and its cursor leads to other products.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances]
    - must: Unknown ids do not fail a lookup of up to ten ids.
      times: 0
      check: ucp/lookup-tolerates-unknown-ids
    - must: A batch of more than ten ids that is refused gets HTTP 400 with request_too_large.
      times: 0
      check: ucp/large-lookup-refused-plainly
