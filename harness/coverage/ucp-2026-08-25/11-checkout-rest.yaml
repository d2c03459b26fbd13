page: Checkout over REST
musts: 11
sections:
  Protocol Fundamentals:
    - must: The body of each create, update and completion, and every business outcome, is valid JSON. A transport error whose body is no JSON only warns.
      check: [ucp/request-schema, ucp/response-schema, ucp/transport-error-readable]
    - must: The endpoint is HTTPS, except on loopback, and speaks TLS 1.3. That it takes an older version too only warns. A recording does not show the version.
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  Update Checkout:
    - must: An update holds the whole checkout, as far as its schema requires. A member of the buyer that the last create or update sent, and that the next update leaves out whole, is not in the answer as it was sent, unless that update is refused. Consent is not judged, nor a value that is empty, zero or false, nor a call with an Authorization header, where the business may fill the buyer in.
      check: [ucp/request-schema, ucp/update-replaces]
    - must: It repeats every member that the platform means to keep.
      unseen: A member that is left out may be meant to go.
    - must: A platform that was told that the checkout is complete_in_progress starts no new update.
      check: [ucp/completion-awaited, ucp/new-request-has-new-key]
    - must: If a platform that was told that the checkout is complete_in_progress sends an update and gets it still in progress, the answer has a recoverable error, and the same item ids, quantities, prices, buyer, context and top-level totals. Nor does the next read, in progress or completed, show the update's items and quantities in their place.
      check: ucp/checkout-in-progress-refuses-update
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary whose profile is a string. In captured traffic, a refused read without that header is not recognised as UCP.
      times: 2
      check: ucp/platform-named
    - must: The URL of the platform's profile ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
    - must: For 24 hours, a caller that repeats a write, to the same checkout if it names one, with the same Authorization header and an idempotency key whose first answer was a business outcome gets that outcome again, apart from ucp, ap2 and info messages, or HTTP 503. With another body it gets HTTP 409 or 503, and another refusal only warns. The body of a cancellation is not compared. A repeat that overtakes the first call, or is stopped unread as with 401, 429, 502 or 504, is not judged.
      check: [ucp/repeat-replayed, ucp/reused-key-conflicts]
  Request Signing:
    - must: A signed request with a body has a Content-Digest that matches. If the trace holds its signer's keys, it has a Signature-Input and a Signature that verify with one of them. A signature that is tagged for another purpose than UCP need not verify. A body with a Content-Encoding is not judged, nor a signature with a type of key or a component that Seamline does not know.
      check:
        [
          ucp/web-bot-auth-complete,
          ucp/signature-verifies,
          ucp/signing-key-published,
          ucp/signature-coverage,
          ucp/digest-matches,
        ]
