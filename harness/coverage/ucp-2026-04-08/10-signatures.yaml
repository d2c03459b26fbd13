page: Message signatures
sections:
  Signature Algorithms:
    - must: Every party can verify ES256.
      check: ucp/good-signature-accepted
    - should: A signature names no algorithm.
      check: ucp/signature-names-no-algorithm
  Key Format:
    - must: Public keys are JWKs.
      check: ucp/profile-schema
  Key Rotation:
    - should: An old key stays published for seven days, and its signatures are accepted.
      check: [ucp/old-key-kept, ucp/good-signature-accepted]
  Headers:
    - must: Content-Digest is SHA-256 over the bytes as sent.
      check: ucp/digest-matches
    - must: Nothing on the way writes the JSON anew.
      check: ucp/digest-matches
  REST Request Signing:
    - must: A signature covers the request line, the idempotency key and the body.
      check: ucp/signature-coverage
    - must: Its key is in the signer's profile.
      check: ucp/signing-key-published
    - must: An ECDSA signature is r and s at fixed width, not DER.
      check: ucp/signature-verifies
  REST Request Verification:
    - must: UCP-Agent holds a quoted HTTPS URL.
      check: [ucp/platform-named, ucp/bad-profile-url-refused]
    - must: From a business, that URL is its well-known profile.
      check: ucp/webhook-signer
    - must: A request with a bad signature, digest or key is refused.
      check: [ucp/bad-signature-refused, ucp/signature-error-codes]
  When Signatures Apply:
    - must: Webhooks are signed.
      check: [ucp/webhook-signed, ucp/webhook-signer]
    - should: A completion is authenticated, and its answer signed.
      check: [ucp/completion-authenticated, ucp/completion-signed]
  Replay Protection:
    - must: A business whose store of idempotency keys is down answers 503.
      check: ucp/repeat-replayed
