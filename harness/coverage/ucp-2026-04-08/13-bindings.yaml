page: MCP, A2A and embedded bindings
sections:
  MCP, Request Metadata:
    - must: Each call has meta, with the platform's profile.
      check: ucp/platform-named
    - must: A completion or cancellation has an idempotency key.
      check: ucp/mcp-key-sent
    - must: The checkout or cart argument has no id.
      check: ucp/mcp-id-beside-payload
  MCP, Conformance:
    - must: The server speaks JSON-RPC 2.0.
      check: ucp/mcp-json-rpc
    - must: Every operation of an advertised capability is a tool, called through tools/call.
      check: [ucp/operations-served, ucp/mcp-tools-offered, ucp/mcp-tools-call]
    - must: Transport errors are JSON-RPC errors, and business outcomes are results.
      check: [ucp/mcp-outcome-is-result, ucp/mcp-error-code]
    - must: Input is validated against the schemas.
      check: ucp/invalid-request-refused
    - must: The server takes Streamable HTTP.
      check: ucp/mcp-json-rpc
  A2A, Checkout Functionality:
    - must: The agent returns the checkout in a data part under a2a.ucp.checkout.
      check: handoff/checkout-returned
  Embedded, Message Format:
    - must: Messages are JSON-RPC 2.0. A request has an id and gets one answer, and a notification has neither.
      check: [ucp/embedded-json-rpc, ucp/embedded-request-answered]
    - must: Failures of an action come as results, and JSON-RPC errors are kept for transport.
      check: ucp/embedded-failure-is-result
  Embedded, Configuration:
    - must: A checkout or cart that can be embedded says so, with its delegations.
      check: ucp/embedded-delegations-listed
    - must: The host loads continue_url with the version.
      check: ucp/embedded-version-named
    - must: The business documents and validates its ec_auth token.
      unseen: It happens inside the business.
    - must: A colour scheme that the host names is applied.
      unseen: It shows only in how the frame looks.
  Embedded, Handshake:
    - must: The frame sends ready first, and accepts only delegations that were both asked for and allowed.
      check: [ucp/embedded-handshake, ucp/embedded-delegation-agreed]
    - must: The version stays the same for the whole session.
      check: ucp/embedded-checkout-whole
    - must: After an upgrade, ready is repeated on the new channel, and everything goes there.
      check: ucp/embedded-handshake
    - must: After a failed handshake the frame is silent.
      check: ucp/embedded-silent-after-refusal
    - must: A frame that cannot get a credential ends the session with an error.
      check: ucp/embedded-auth-escalated
    - must: After a failed handshake or a fatal error the host closes the frame, and hands the buyer over.
      unseen: It happens in the host's own page, and no message tells of it.
    - must: A native host injects the bridge objects.
      unseen: Seamline hosts the frame in a browser only.
  Embedded, Lifecycle:
    - must: Start, completion and each change carry the whole resource.
      check: ucp/embedded-checkout-whole
    - must: A change of the totals is announced, after the change that caused it.
      check: ucp/embedded-totals-announced
  Embedded, Delegation:
    - must: For a delegated action the frame asks the host, waits, and replaces its state with the answer.
      check: [ucp/embedded-payment-delegated, ucp/embedded-choice-applied]
    - must: The frame shows no interface of its own for a delegated action.
      unseen: It shows only in how the frame looks.
    - must: The host answers each such request, and opens only HTTPS links.
      check: [ucp/embedded-request-answered, ucp/embedded-link-secure]
    - must: The host releases no credential without the buyer's action.
      check: ucp/embedded-credential-approved
  Embedded, Security:
    - must: The business restricts who may frame it.
      check: ucp/embedded-ancestors-limited
    - must: The host checks origins, sandboxes the frame and restricts what it loads.
      unseen: These are settings of the host's own page, which no message or request shows.
