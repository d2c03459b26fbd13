page: Cart over REST
musts: 18
withoutRow:
  Generated field tables that repeat the overview's two rules on signals: 12
sections:
  Protocol Fundamentals:
    - must: Every request and every business outcome is valid JSON.
      check: [ucp/request-schema, ucp/response-schema]
    - must: The endpoint is HTTPS, and speaks TLS 1.3. That it takes an older version too only warns. A recording does not show the version.
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary with the profile's URL.
      times: 2
      check: ucp/platform-named
    - must: That URL ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
    - must: For 24 hours a repeated idempotency key gets the first answer's cart again, by its id, items and totals, and with another body HTTP 409. Another refusal only warns.
      check: [ucp/repeat-replayed, ucp/reused-key-conflicts]
    - must: The rest of the stored result comes back too, and so does a stored error.
      times: 0
