page: Embedded protocol
musts: 41
sections:
  Message Format:
    - must: A frame's messages whose method begins with ec. or ep.cart. are JSON-RPC 2.0, with params.
      times: 3
      check: ucp/embedded-json-rpc
    - must: No message of the protocol lacks its method.
      times: 0
    - must: A request has an id, which no other request of the session has. A repeated ready may keep its id.
      check: ucp/embedded-json-rpc
    - must: A notification has no id.
      check: ucp/embedded-json-rpc
    - must: The host answers a request under its id, with either a result or an error.
      times: 3
      check: ucp/embedded-request-answered
    - must: It answers no notification.
      times: 3
      check: ucp/embedded-answer-fits
    - must: A result has ucp.status success or error, and a JSON-RPC error has one of JSON-RPC's own codes.
      times: 2
      check: ucp/embedded-failure-is-result
    - must: Those codes are used for failures of the transport alone.
      times: 0
    - must: A request for a delegation that neither the protocol nor the host names gets no success.
      check: ucp/embedded-answer-fits
    - must: Every request with an unknown method or malformed params gets a JSON-RPC error.
      times: 0
  Communication Channels:
    - must: A web host listens to its frame, and so answers its ready.
      check: ucp/embedded-request-answered
    - must: It checks the origin of each message. To show that would take a frame from another origin, and Seamline plays only the host.
    - must: Once it has given a port, the frame sends everything there.
      check: ucp/embedded-handshake
    - must: Until then, both use their windows.
      unseen: Without a port there is no other channel on which a message could be seen.
    - must: A native host injects the bridge objects and parses their strings, and the frame listens on its own before ready.
      times: 5
      unseen: These are calls inside a native web view, which no browser or proxy records.
  Handshake:
    - must: The frame sends nothing but a session error until its ready has succeeded.
      check: ucp/embedded-handshake
    - must: After an upgrade it sends ready again on the port, before anything else.
      check: ucp/embedded-handshake
    - must: After a failed handshake it sends nothing but ready, or a session error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: After a failed handshake or a session error the host closes the frame, and hands the buyer to continue_url.
      times: 5
      unseen: It happens in the host's own page, and no message tells of it.
  Authentication:
    - must: The host answers a request for authorization with a credential or an error.
      check: ucp/embedded-answer-fits
    - must: A frame that is refused a credential for good does not go on without sending an error.
      check: ucp/embedded-auth-escalated
    - must: Nor does it fall silent then, or on a credential that it cannot use.
      times: 0
  Session Error:
    - must: A session error has the error envelope under params.error.
      check: ucp/embedded-json-rpc
  Lifecycle:
    - must: Start, completion and each change carry the whole checkout or cart.
      times: 3
      check: ucp/embedded-checkout-whole
  Security:
    - must: The business limits who may frame it, with frame-ancestors.
      times: 2
      check: ucp/embedded-ancestors-limited
    - must: The host sandboxes the frame, and limits an intermediate frame with frame-src.
      times: 2
      unseen: These are settings of the host's own page, which no message or request to the business shows.
