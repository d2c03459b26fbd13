page: Checkout over MCP
musts: 7
sections:
  Request Metadata:
    - must: Each call has meta, with the platform's profile.
      check: ucp/platform-named
  Identifier Pattern:
    - must: The checkout argument of a call on an existing checkout has no id.
      check: ucp/mcp-id-beside-payload
  update_checkout:
    - must: A platform starts no update while the checkout is complete_in_progress.
      check: ucp/completion-awaited
    - must: An update that comes then changes nothing, and gets the checkout with a recoverable error.
      check: ucp/checkout-in-progress-refuses-update
  Conformance:
    - must: The server speaks JSON-RPC 2.0, and has a tool for each operation.
      check: [ucp/mcp-json-rpc, ucp/mcp-tools-offered]
    - must: Business outcomes are results, and transport errors are JSON-RPC errors with their codes.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: It validates each input. To serve one that the schema forbids warns, and to price such a quantity is an error.
      times: 0
      check: ucp/invalid-request-refused
  Implementation:
    - must: An operation is sent, and served, as tools/call.
      times: 2
      check: [ucp/mcp-tools-call, ucp/operations-served]
