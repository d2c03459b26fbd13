page: Checkout over REST
musts: 11
sections:
  Protocol Fundamentals:
    - must: Every request and every business outcome is valid JSON. A transport error whose body is not only warns.
      check: [ucp/request-schema, ucp/response-schema, ucp/transport-error-readable]
    - must: The endpoint is HTTPS, and speaks TLS 1.3. That it takes an older version too only warns. The version of TLS is not read from a recording.
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  Update Checkout:
    - must: An update holds the whole checkout, as far as its schema requires. Without an Authorization header, a detail of the buyer that the call just before it sent, and that it leaves out, is gone.
      check: [ucp/request-schema, ucp/update-replaces]
    - must: It repeats every member that the platform means to keep.
      unseen: A member that is left out may be meant to go.
    - must: A platform starts no update while the checkout is complete_in_progress.
      check: ucp/completion-awaited
    - must: An update that comes then changes no item, buyer, fulfillment choice, discount code or total, and gets the checkout with a recoverable error. Unless the answer shows the completion still in progress, this warns at most.
      check: ucp/checkout-in-progress-refuses-update
    - must: It changes no other member either, such as payment.
      times: 0
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary with the profile's URL.
      times: 2
      check: ucp/platform-named
    - must: That URL ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
    - must: For 24 hours, a repeated idempotency key whose first answer was a resource gets the same id, status, items, totals and order, or HTTP 503. With another body it gets HTTP 409, and another refusal only warns.
      check: [ucp/repeat-replayed, ucp/reused-key-conflicts]
    - must: The rest of the stored result comes back too, and so does one that was an error.
      times: 0
  Request Signing:
    - must: A signed request has a valid Signature-Input and Signature, and with a body Content-Digest.
      check: [ucp/signature-verifies, ucp/digest-matches]
