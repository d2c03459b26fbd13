page: Embedded checkout
musts: 62
withoutRow:
  Generated field tables that repeat a rule of the checkout, order or payment pages: 10
sections:
  Discovery:
    - must: A checkout that offers to be embedded lists its delegations in config.delegate.
      check: ucp/embedded-delegations-listed
  Loading an Embedded Checkout URL:
    - must: The host adds ec_version to the URL, with the checkout's version.
      check: ucp/embedded-version-named
    - must: The version stays the same for the session, in the frame's checkouts and in the host's answers.
      times: 4
      check: [ucp/embedded-checkout-whole, ucp/embedded-answer-fits]
    - must: The business documents the token that it expects in ec_auth, and validates it.
      times: 2
      unseen: The format and the requirements are the business's own, so no token is known to be bad.
    - must: A colour scheme that the host names is applied.
      unseen: It shows only in how the frame looks, and a business may ignore a value that it does not support.
  Delegation Contract:
    - must: The frame says in ec.ready which delegations it accepts.
      times: 2
      check: ucp/embedded-handshake
    - must: It asks the host for nothing that it has not accepted.
      check: ucp/embedded-delegation-agreed
    - must: Having delegated the payment credential, it asks the host, and completes only after the answer.
      times: 2
      check: ucp/embedded-payment-delegated
    - must: It asks, and shows no interface of its own, whenever the buyer starts any other delegated action or follows a link.
      times: 3
      unseen: What the buyer does in the frame, and what it shows, is in no message.
    - must: The host answers every such request.
      times: 2
      check: ucp/embedded-request-answered
    - must: If the buyer cancels, that answer releases no credential, and is no JSON-RPC error with a code of the host's own.
      check: [ucp/embedded-failure-is-result, ucp/embedded-credential-approved]
    - must: It is a result whose ucp.status is error.
      times: 0
  Message Categories:
    - must: The host turns down no core request as an unknown method.
      check: ucp/embedded-answer-fits
    - must: A message of an extension is named ec.{domain}.change, or ec.{domain}.{action}_request.
      check: ucp/embedded-json-rpc
  Handshake Messages:
    - must: The frame begins with ready.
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
    - must: After a failed handshake it sends nothing but another ready, or ec.error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: The host then closes it.
      unseen: It happens in the host's own page, and no message tells of it.
    - must: If the host cannot finish the handshake, it says so in a result, and not as a JSON-RPC error of its own.
      check: ucp/embedded-failure-is-result
  Authentication:
    - must: A frame that is refused a credential for good does not go on without sending ec.error.
      check: ucp/embedded-auth-escalated
  ec.totals.change:
    - must: The frame announces a change of its totals before its next request or its completion.
      check: ucp/embedded-totals-announced
    - must: It does not announce them just before the change of lines, buyer, payment or fulfillment that they already hold.
      check: ucp/embedded-totals-announced
  Payment Extension:
    - must: The host answers a change of instruments with an error, or with payment.instruments and nothing outside payment.
      times: 2
      check: ucp/embedded-answer-fits
    - must: It answers a request for a credential with an error, or with a selected instrument that has one.
      times: 2
      check: ucp/embedded-answer-fits
    - must: Once the buyer has picked another card, the frame does not keep its old one selected, unless it shows a new error.
      check: ucp/embedded-choice-applied
    - must: It replaces its whole list of instruments with the host's.
      times: 0
    - must: The frame puts the instruments that come with a credential in place of its own.
      unseen: Its next message is the completed checkout, whose instruments are the business's.
    - must: The host releases no credential without the buyer's approval.
      check: ucp/embedded-credential-approved
  Fulfillment Extension:
    - must: The host answers a change of address with an error, or with at least one method that selects one of its destinations.
      times: 2
      check: ucp/embedded-answer-fits
    - must: That answer keeps the rest of the methods as they were.
      times: 0
    - must: Once the buyer has picked another address, the frame does not keep its old one selected, unless it shows a new error.
      check: ucp/embedded-choice-applied
    - must: It replaces its whole list of methods with the host's.
      times: 0
  Window Extension:
    - must: The host agrees to open only HTTPS links.
      check: ucp/embedded-link-secure
    - must: It shows the buyer each link that it agrees to.
      unseen: It happens on the host's own screen.
    - must: It answers with a result that says success or error, or with one of JSON-RPC's own errors.
      check: ucp/embedded-failure-is-result
