page: Cart over REST
musts: 18
withoutRow:
  Generated field tables that repeat the overview's two rules on signals: 12
sections:
  Protocol Fundamentals:
    - must: The body of each create and update, and every business outcome, is valid JSON.
      check: [ucp/request-schema, ucp/response-schema]
    - must: The endpoint is HTTPS, except on loopback, and speaks TLS 1.3. That it takes an older version too only warns. A recording does not show the version.
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary whose profile is a string. In captured traffic, a refused read without that header is not recognised as UCP.
      times: 2
      check: ucp/platform-named
    - must: The URL of the platform's profile ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
    - must: For 24 hours, a caller that repeats a write, to the same cart if it names one, with the same Authorization header and an idempotency key whose first answer was a business outcome gets that outcome again, apart from ucp, ap2 and info messages, or HTTP 503. With another body it gets HTTP 409 or 503, and another refusal only warns. The body of a cancellation is not compared. A repeat that overtakes the first call, or is stopped unread as with 401, 429, 502 or 504, is not judged.
      check: [ucp/repeat-replayed, ucp/reused-key-conflicts]
