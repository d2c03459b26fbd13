page: Catalog over MCP
musts: 15
withoutRow:
  Generated field tables that repeat a rule of the lookup page, the checkout page or the overview: 11
sections:
  Request Metadata:
    - must: Each call has meta, with the platform's profile.
      check: ucp/platform-named
  Error Response:
    - must: The error envelope has ucp.status error.
      check: ucp/response-schema
  Conformance:
    - must: The server speaks JSON-RPC 2.0, and tools/list has a tool for each operation. A list of several pages is not judged.
      check: [ucp/mcp-json-rpc, ucp/mcp-tools-offered]
    - must: No JSON-RPC error has a standard outcome code in its data, and one with a transport code of UCP's has the number for that code. No such code but version_unsupported comes as a result.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: Neither comes in an answer that is not JSON-RPC.
      times: 0
    - must: It validates each input. To serve one that the schema forbids warns, and to price such a quantity is an error.
      times: 0
      check: ucp/invalid-request-refused
    - must: With lookup, both lookup_catalog and get_product are tools.
      check: ucp/mcp-tools-offered
    - must: Prices have an amount and a currency.
      times: 0
      check: ucp/response-schema
    - must: A search keeps to the limit that it is given, and its cursor leads to other products.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances]
    - must: Unknown ids do not fail a lookup of up to ten ids.
      times: 0
      check: ucp/lookup-tolerates-unknown-ids
    - must: A batch of more than ten ids that is refused gets -32602.
      times: 0
      check: ucp/large-lookup-refused-plainly
