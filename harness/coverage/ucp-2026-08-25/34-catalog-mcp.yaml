page: Catalog over MCP
musts: 15
withoutRow:
  Generated field tables that repeat a rule of the lookup page, the checkout page or the overview: 11
sections:
  Request Metadata:
    - must: Each call has meta, with a string for the profile in ucp-agent.
      check: ucp/platform-named
  Error Response:
    - must: The error envelope has ucp.status error.
      check: ucp/response-schema
  Conformance:
    - must: A request with an id, for one of these tools or for the list of tools, that gets a 2xx status is answered in JSON-RPC 2.0. A list of tools that is read to its last page has one for each operation that the profile offers.
      check: [ucp/mcp-json-rpc, ucp/mcp-tools-offered]
    - must: The code in a JSON-RPC error's data, or else in the first message there, is no standard outcome code. If it is a transport code of UCP's, the error has the number for it. Under a 2xx status, no such code but version_unsupported comes in a result that is the error envelope.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: Nor does a code of either kind come as the code of a JSON body that is not JSON-RPC.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: To serve a catalog argument that the schema forbids gives a warning, unless the result has an error at that member or without a path. A null passes.
      times: 0
      check: ucp/invalid-request-refused
    - must: If the profile offers lookup, a list of tools that is read to its last page has both lookup_catalog and get_product.
      check: ucp/mcp-tools-offered
    - must: Prices have an amount and a currency.
      times: 0
      check: ucp/response-schema
    - must: A page keeps to the limit of its request. The same search with that limit and its cursor gets no transport error or error envelope within a minute, and not only products of that page again.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances, ucp/operations-served]
    - must: A valid lookup of up to ten ids gets a list of products, also if ids are unknown. A refusal for its size only warns.
      times: 0
      check: [ucp/lookup-tolerates-unknown-ids, ucp/response-schema, ucp/operations-served]
    - must: A valid batch of more than ten ids gets a result, or else -32602.
      times: 0
      check: [ucp/large-lookup-refused-plainly, ucp/response-schema, ucp/operations-served]
