page: Embedded protocol
musts: 41
sections:
  Message Format:
    - must: A frame's messages whose method has its prefix, ec. in a checkout or ep.cart. in a cart, are JSON-RPC 2.0, with params.
      times: 3
      check: ucp/embedded-json-rpc
    - must: A message of the frame that has jsonrpc and is no answer has a method.
      times: 0
      check: ucp/embedded-json-rpc
    - must: A request has an id, which no other request of the session has. A repeated ready may keep its id.
      check: ucp/embedded-json-rpc
    - must: A notification has no id.
      check: ucp/embedded-json-rpc
    - must: The host's answer to a request has jsonrpc 2.0, the request's id, and either a result or an error.
      times: 3
      check: ucp/embedded-request-answered
    - must: It answers no message that lacks an id.
      times: 3
      check: ucp/embedded-answer-fits
    - must: A result has ucp.status success or error, and a JSON-RPC error has one of JSON-RPC's own codes. UCP's -32000 and -32001 only warn.
      times: 2
      check: ucp/embedded-failure-is-result
    - must: A JSON-RPC error names none of the protocol's codes for outcomes, such as timeout_error, and does not answer a payment that the buyer has declined.
      times: 0
      check: ucp/embedded-failure-is-result
    - must: A request for a delegation beyond the four standard ones gets no success, unless the frame's URL names it.
      check: ucp/embedded-answer-fits
    - must: A request gets no result if its method is no notification's and is not ready, auth or one that ends in _request. Nor does one of the four standard delegations that lacks params.checkout, or for a link params.url.
      times: 0
      check: ucp/embedded-answer-fits
  Communication Channels:
    - must: A web host listens to its frame, and so answers its ready.
      check: ucp/embedded-request-answered
    - must: It checks the origin of each message.
      unseen: No recording holds the messages between windows, and in a run the host is Seamline's own, whose trace has only those that it let in.
    - must: Once the host has given a port, the frame sends everything there.
      check: ucp/embedded-handshake
    - must: Until then, both use their windows.
      unseen: Without a port there is no other channel on which a message could be seen.
    - must: A native host injects the bridge objects and parses their strings, and the frame listens on its own before ready.
      times: 5
      unseen: These are calls inside a native web view, which no browser or proxy records.
  Handshake:
    - must: The frame sends nothing but a session error until its ready has succeeded.
      check: ucp/embedded-handshake
    - must: After an upgrade it sends nothing but a session error until it has repeated ready on the port.
      check: ucp/embedded-handshake
    - must: After a handshake whose result is an error, it sends nothing but ready, or a session error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: After a failed handshake or a session error the host closes the frame, and hands the buyer to continue_url.
      times: 5
      unseen: It happens in the host's own page. A message that still comes may have been under way already, and a link may be all that the buyer is handed.
  Authentication:
    - must: The host answers a request for authorization with a credential or an error.
      check: [ucp/embedded-request-answered, ucp/embedded-answer-fits, ucp/embedded-failure-is-result]
    - must: Once auth has got a result with an error message that is not recoverable, the frame's next message other than a change is a session error, with an unrecoverable error. To send none counts only in a frame that never started.
      check: ucp/embedded-auth-escalated
    - must: The frame sends a session error also if auth fails after its start and it has nothing else to send, and for a credential that it cannot use.
      times: 0
      unseen: A session that has started may end before the error is sent, and only the frame knows whether it can use a credential.
  Session Error:
    - must: A session error has params.error, with ucp.status error and at least one message.
      check: ucp/embedded-json-rpc
  Lifecycle:
    - must: Start, completion and each change carry a checkout or cart with every member that the base schema requires.
      times: 3
      check: ucp/embedded-checkout-whole
  Security:
    - must: A page that is served with success, for a URL with a parameter such as ec_version, has frame-ancestors in its Content-Security-Policy header, and that allows neither *, nor all of http or https, nor a top-level domain such as *.com.
      times: 2
      check: ucp/embedded-ancestors-limited
    - must: The host sandboxes the frame, and limits an intermediate frame with frame-src.
      times: 2
      unseen: These are settings of the host's own pages, which are no traffic of the protocol. No message or request to the business shows them.
