page: REST binding of checkout, cart, catalog and order
sections:
  Content Types:
    - must: Every body is valid JSON.
      check: [ucp/request-schema, ucp/response-schema, ucp/transport-error-readable]
  Transport Security:
    - must: Endpoints speak TLS 1.3 or later.
      check: ucp/rest-speaks-tls-1-3
    - must: They refuse older versions of TLS.
      check: ucp/rest-refuses-old-tls
  Specific Header Requirements:
    - must: Every request has UCP-Agent.
      check: ucp/platform-named
    - must: A repeated idempotency key gets the stored result.
      check: ucp/repeat-replayed
    - must: That result is kept for 24 hours.
      check: ucp/repeat-replayed
    - must: A key that is reused with other parameters gets HTTP 409.
      check: ucp/reused-key-conflicts
  Status Codes:
    - should: An invalid request gets HTTP 400.
      check: ucp/invalid-request-refused
  Error Responses:
    - must: A business outcome is HTTP 200 with messages.
      check: ucp/outcome-is-no-transport-error
    - should: A transport error has a code and a content.
      check: ucp/transport-error-readable
  Request Signing:
    - must: A signed request has Signature-Input and Signature, and Content-Digest with a body.
      check: [ucp/signature-verifies, ucp/digest-matches]
