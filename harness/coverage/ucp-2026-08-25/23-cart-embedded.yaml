page: Embedded cart
musts: 22
withoutRow:
  A generated field table that repeats the overview's two rules on signals: 2
sections:
  Discovery:
    - must: Where the business answers with a cart, each embedded binding has a list at config.delegate.
      check: ucp/embedded-delegations-listed
  Loading an Embedded Cart URL:
    - must: The URL of a frame has ep_version, with the version of the cart that the host was given. One with ec_version is taken for a checkout's. In a recording, a frame is known by a parameter such as ep_auth, or by Sec-Fetch-Dest on the continue_url of a cart with an embedded binding.
      check: ucp/embedded-version-named
    - must: The version stays the same for the session, in ucp.version of the frame's carts and of the host's results.
      times: 2
      check: [ucp/embedded-checkout-whole, ucp/embedded-answer-fits]
  Message Categories:
    - must: The host turns down no core request as an unknown method.
      check: ucp/embedded-answer-fits
  Handshake Messages:
    - must: The frame sends nothing but a session error until its ready has succeeded.
      check: ucp/embedded-handshake
    - must: It accepts only delegations that the host asked for and, if the cart has an embedded binding, that its config.delegate lists.
      check: ucp/embedded-delegation-agreed
    - must: The host answers ready.
      check: ucp/embedded-request-answered
    - must: The answer to ready has ucp.status success, unless it is an error.
      check: ucp/embedded-failure-is-result
    - must: A successful answer to ready has no credential beside an upgrade. Without an upgrade, it has one if that ready asked for it.
      times: 3
      check: ucp/embedded-answer-fits
    - must: An upgrade has a port.
      times: 0
      check: ucp/embedded-answer-fits
    - must: The port is a MessagePort, and is transferred to the frame.
      times: 2
      unseen: A MessagePort is an object of the browser, and leaves no mark in a message. A frame that got none falls silent.
    - must: After an upgrade the frame sends nothing to the window, and on the port nothing but a session error until it has repeated ready.
      times: 2
      check: ucp/embedded-handshake
    - must: After a handshake whose result is an error, it sends nothing but ready, or a session error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: The host then closes the frame.
      unseen: It happens in the host's own page. A message that still comes may have been under way already.
    - must: A host that cannot finish the handshake does not say so with a JSON-RPC error code of its own. UCP's -32000 and -32001 only warn.
      check: ucp/embedded-failure-is-result
  Authentication:
    - must: Once ep.cart.auth has got a result with an error message that is not recoverable, the frame's next message other than a change is ep.cart.error, with an unrecoverable error. To send none counts only in a frame that never started.
      check: ucp/embedded-auth-escalated
