page: Embedded cart
musts: 22
withoutRow:
  A generated field table that repeats the overview's two rules on signals: 2
sections:
  Discovery:
    - must: A cart that offers to be embedded lists its delegations in config.delegate.
      check: ucp/embedded-delegations-listed
  Loading an Embedded Cart URL:
    - must: The ep_version in the frame's URL is the cart's version.
      check: ucp/embedded-version-named
    - must: The host does not leave ep_version out.
      times: 0
    - must: The version stays the same for the session, in the frame's carts and in the host's answers.
      times: 2
      check: [ucp/embedded-checkout-whole, ucp/embedded-answer-fits]
  Message Categories:
    - must: The host turns down no core request as an unknown method.
      check: ucp/embedded-answer-fits
  Handshake Messages:
    - must: The frame sends nothing but a session error until its ready has succeeded.
      check: ucp/embedded-handshake
    - must: It accepts only delegations that the host asked for. One that config.delegate lacks only warns, since that is also called a SHOULD.
      check: ucp/embedded-delegation-agreed
    - must: The host answers ready.
      check: ucp/embedded-request-answered
    - must: That answer has ucp.status success, unless it is an error.
      check: ucp/embedded-failure-is-result
    - must: It has a credential if the frame asked for one, and none beside an upgrade.
      times: 3
      check: ucp/embedded-answer-fits
    - must: An upgrade has a port that the frame can use.
      times: 2
      unseen: A MessagePort is an object of the browser, and leaves no mark in a message. A frame that got none falls silent.
    - must: After an upgrade the frame repeats ready on the port, and sends everything there.
      times: 2
      check: ucp/embedded-handshake
    - must: After a failed handshake it sends nothing but ready, or a session error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: The host then closes it.
      unseen: It happens in the host's own page, and no message tells of it.
    - must: A host that cannot finish the handshake does not say so with a JSON-RPC error code of its own.
      check: ucp/embedded-failure-is-result
  Authentication:
    - must: A frame that is refused a credential for good does not go on without sending ep.cart.error.
      check: ucp/embedded-auth-escalated
