page: Cart over MCP
musts: 15
withoutRow:
  Generated field tables that repeat the overview's two rules on signals: 12
sections:
  Request Metadata:
    - must: Each call has meta, with the platform's profile.
      check: ucp/platform-named
  Identifier Pattern:
    - must: The cart argument of an update has no id.
      check: ucp/mcp-id-beside-payload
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
