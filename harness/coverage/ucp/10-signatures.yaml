page: Message signatures
sections:
  Signature Algorithms:
    - must: Every party can verify ES256.
  Key Format:
    - must: Public keys are JWKs.
      check: ucp/profile-schema
  Headers:
    - must: Content-Digest is SHA-256 over the bytes as sent.
    - must: Nothing on the way writes the JSON anew.
  REST Request Signing:
    - must: An ECDSA signature is r and s at fixed width, not DER.
  REST Request Verification:
    - must: UCP-Agent holds a quoted HTTPS URL.
      check: [ucp/platform-named, ucp/bad-profile-url-refused]
    - must: From a business, that URL is its well-known profile.
    - must: A request with a bad signature, digest or key is refused.
  When Signatures Apply:
    - must: Webhooks are signed.
