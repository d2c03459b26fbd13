page: Embedded checkout
musts: 62
withoutRow:
  Generated field tables that repeat a rule of the checkout, order or payment pages: 10
sections:
  Discovery:
    - must: Where the business answers with a checkout, each embedded binding has a list at config.delegate.
      check: ucp/embedded-delegations-listed
  Loading an Embedded Checkout URL:
    - must: The URL of a frame has ec_version, with the version of the checkout that the host was given. One with ep_version is taken for a cart's. In a recording, a frame is known by a parameter such as ec_delegate, or by Sec-Fetch-Dest on the continue_url of a checkout with an embedded binding.
      check: ucp/embedded-version-named
    - must: The version stays the same for the session, in ucp.version of the frame's checkouts and of the host's results.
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
    - must: It sends no request for a delegation that it has not accepted.
      check: ucp/embedded-delegation-agreed
    - must: If its last ready has delegated the payment credential, it sends ec.complete only after the host has answered a request for it with success, unless the total is zero, the checkout was completed or in progress at ec.start, or the host has itself sent a completion.
      times: 2
      check: ucp/embedded-payment-delegated
    - must: Its first ec.complete does not come while the host has yet to answer a request for another card or address.
      times: 0
      check: ucp/embedded-payment-delegated
    - must: A frame that has delegated the choice of a card or a shipping address, and has shown one as selected, does not replace it in ec.payment.change or ec.fulfillment.change until the host has given some. Only the first shipping method is read, and an address is known by its street, postal code and country.
      times: 0
      check: ucp/embedded-choice-applied
    - must: Beyond that, it asks whenever the buyer starts a delegated action or follows a link, and shows no interface of its own for them.
      times: 3
      unseen: What the buyer does in the frame, and what it shows, is in no message.
    - must: The host answers every request for a delegation.
      times: 2
      check: ucp/embedded-request-answered
    - must: If the buyer declines to pay, the answer is a result whose ucp.status is error, with no credential in its instruments.
      check: [ucp/embedded-failure-is-result, ucp/embedded-credential-approved, ucp/embedded-request-answered]
    - must: No cancellation comes as a JSON-RPC error that has a code of the host's own or names abort_error. UCP's -32000 and -32001 only warn.
      times: 0
      check: ucp/embedded-failure-is-result
  Message Categories:
    - must: The host turns down no core request as an unknown method.
      check: ucp/embedded-answer-fits
    - must: A method that begins with ec. and is no core one is named ec.{domain}.change, or ec.{domain}.{action}_request. The domain may be any text.
      check: ucp/embedded-json-rpc
  Handshake Messages:
    - must: The frame sends nothing but a session error until its ready has succeeded.
      check: ucp/embedded-handshake
    - must: It accepts only delegations that the host asked for. One that config.delegate lacks only warns, since that is also called a SHOULD.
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
    - must: After a handshake whose result is an error, it sends nothing but another ready, or ec.error if it had asked for a credential.
      check: ucp/embedded-silent-after-refusal
    - must: The host then closes the frame.
      unseen: It happens in the host's own page. A message that still comes may have been under way already.
    - must: A host that cannot finish the handshake does not say so with a JSON-RPC error code of its own. UCP's -32000 and -32001 only warn.
      check: ucp/embedded-failure-is-result
  Authentication:
    - must: Once ec.auth has got a result with an error message that is not recoverable, the frame's next message other than a change is ec.error, with an unrecoverable error. To send none counts only in a frame that never started.
      check: ucp/embedded-auth-escalated
  ec.totals.change:
    - must: After the start, the checkout in a request or in ec.complete has the totals that were last announced, by ec.start or ec.totals.change. Any other kind of change brings new totals only if those before it were announced.
      check: [ucp/embedded-totals-announced, ucp/embedded-checkout-whole]
    - must: A change of lines, buyer, payment or fulfillment does not follow an ec.totals.change that already had both the changed member and the same totals.
      check: ucp/embedded-totals-announced
  Payment Extension:
    - must: The host answers a change of instruments with an error, or with payment.instruments and nothing outside payment.
      times: 2
      check: [ucp/embedded-answer-fits, ucp/embedded-failure-is-result, ucp/embedded-request-answered]
    - must: It answers a request for a credential with an error, or with a selected instrument that has one.
      times: 2
      check: [ucp/embedded-answer-fits, ucp/embedded-failure-is-result, ucp/embedded-request-answered]
    - must: Once the host has answered with another card, the frame's next change of payment, start, request or completion does not have the old one selected, unless it shows a new error. Cards are known by their ids.
      check: ucp/embedded-choice-applied
    - must: Nor does that message list an old card that the host has left out, unless it shows a new error or the buyer is signed in at the business, which may then add saved ones.
      times: 0
      check: ucp/embedded-choice-applied
    - must: The two rows above also hold for the instruments that come with a credential, unless the frame's message has the checkout completed or in progress.
      check: ucp/embedded-choice-applied
    - must: No answer of the host has an instrument with a credential without the buyer's approval.
      check: ucp/embedded-credential-approved
  Fulfillment Extension:
    - must: The host answers a change of address with an error, or with at least one method that selects one of its destinations.
      times: 2
      check: [ucp/embedded-answer-fits, ucp/embedded-failure-is-result, ucp/embedded-request-answered]
    - must: A successful change of address keeps each method of the request as it was, except for its destinations and the choice among them.
      times: 0
      check: ucp/embedded-answer-fits
    - must: Once the host has answered with another street, postal code or country for the first shipping method, the frame's next change of fulfillment, start, request or completion does not have the old address selected, unless it shows a new error.
      check: ucp/embedded-choice-applied
    - must: Nor does that method then list an old street, postal code and country that the host has left out, unless the message shows a new error or the buyer is signed in at the business.
      times: 0
      check: ucp/embedded-choice-applied
  Window Extension:
    - must: The host agrees to open only HTTPS links. Plain HTTP passes on loopback.
      check: ucp/embedded-link-secure
    - must: It shows the buyer each link that it agrees to.
      unseen: It happens on the host's own screen.
    - must: It answers a request to open a link with a result that says success or error, or with one of JSON-RPC's own errors. UCP's -32000 and -32001 only warn.
      check: [ucp/embedded-request-answered, ucp/embedded-failure-is-result]
