page: Checkout over REST
musts: 11
sections:
  Protocol Fundamentals:
    - must: Every request and every business outcome is valid JSON.
      check: [ucp/request-schema, ucp/response-schema]
    - must: The endpoint is HTTPS, and speaks TLS 1.3. That it takes an older version too only warns.
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  Update Checkout:
    - must: An update holds the whole checkout, as far as its schema requires, and a detail of the buyer that it leaves out is gone.
      check: [ucp/request-schema, ucp/update-replaces]
    - must: It repeats every member that the platform means to keep.
      unseen: A member that is left out may be meant to go.
    - must: A platform starts no update while the checkout is complete_in_progress.
      check: ucp/completion-awaited
    - must: An update that comes then changes nothing, and gets the checkout with a recoverable error.
      check: ucp/checkout-in-progress-refuses-update
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary with the profile's URL.
      times: 2
      check: ucp/platform-named
    - must: That URL ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
    - must: For 24 hours a repeated idempotency key gets the stored result, and with another body HTTP 409. Another refusal only warns.
      check: [ucp/repeat-replayed, ucp/reused-key-conflicts]
  Request Signing:
    - must: A signed request has a valid Signature-Input and Signature, and with a body Content-Digest.
      check: [ucp/signature-verifies, ucp/digest-matches]
