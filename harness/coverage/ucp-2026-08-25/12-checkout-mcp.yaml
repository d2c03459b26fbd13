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
    - must: An update that comes then changes no item, buyer, fulfillment choice, discount code or total, and gets the checkout with a recoverable error. Unless the answer shows the completion still in progress, this warns at most.
      check: ucp/checkout-in-progress-refuses-update
    - must: It changes no other member either, such as payment.
      times: 0
  Conformance:
    - must: An answer with a 2xx status is JSON-RPC 2.0, and a tools/list of one page has a tool for each operation.
      check: [ucp/mcp-json-rpc, ucp/mcp-tools-offered]
    - must: The standard errors, not_found and capabilities_incompatible come as results. A transport error that names one of UCP's codes is a JSON-RPC error with the number for that code.
      times: 0
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: An outcome with any other code is a result too.
      times: 0
    - must: The server validates each input. To serve one that the schema forbids warns, and to price such a quantity is an error. A request with a cart_id is not judged.
      times: 0
      check: ucp/invalid-request-refused
  Implementation:
    - must: An operation is sent, and served, as tools/call.
      times: 2
      check: [ucp/mcp-tools-call, ucp/operations-served]
