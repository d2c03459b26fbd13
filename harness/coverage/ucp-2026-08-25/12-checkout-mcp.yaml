page: Checkout over MCP
musts: 7
sections:
  Request Metadata:
    - must: Each call has meta, with a string for the profile in ucp-agent.
      check: ucp/platform-named
  Identifier Pattern:
    - must: The checkout argument of an update or a completion has no id.
      check: ucp/mcp-id-beside-payload
  update_checkout:
    - must: A platform that was told that the checkout is complete_in_progress starts no new update.
      check: [ucp/completion-awaited, ucp/new-request-has-new-key]
    - must: If a platform that was told that the checkout is complete_in_progress sends an update and gets it still in progress, the answer has a recoverable error, and the same item ids, quantities, prices, buyer, context and top-level totals. Nor does the next read, in progress or completed, show the update's items and quantities in their place.
      check: ucp/checkout-in-progress-refuses-update
  Conformance:
    - must: A request with an id that gets a 2xx status is answered in JSON-RPC 2.0. Of a recording, only the operations and tools/list are read. A list of tools that is read to its end has a tool for each operation that the profile of the business offers.
      check: [ucp/mcp-json-rpc, ucp/mcp-tools-offered]
    - must: No JSON-RPC error has a standard error, not_found or capabilities_incompatible as the code of its data, or of a message there. An error whose first code UCP gives a JSON-RPC number comes with that number, and only version_unsupported may come as the error envelope in a result.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: A JSON-RPC error that holds the UCP envelope has no code of the business's own either, such as age_restricted. It passes if its number, HTTP status or a part of its code, such as invalid, auth or too_, may mean that the request was not processed.
      times: 0
      check: ucp/mcp-outcome-is-result
    - must: An outcome with a code of the business's own and no envelope is a result too.
      times: 0
      unseen: Only the business knows whether such a code names an outcome.
    - must: A payload that its schema forbids is refused, or gets an error. A completion that is not accepted counts as refused. To serve it warns, and to price an invalid quantity is an error. A null, the id, a mandate and a request with a cart_id are not judged.
      times: 0
      check: ucp/invalid-request-refused
    - must: The server supports HTTP with streaming.
      times: 0
      unseen: MCP lets it answer any request with plain JSON, so no answer shows that it cannot stream.
  Implementation:
    - must: An operation is sent as tools/call. If both profiles have its capability, the server does not answer a valid one with the error -32601, nor with "Unknown tool" or "Tool not found" and its name.
      times: 2
      check: [ucp/mcp-tools-call, ucp/operations-served]
