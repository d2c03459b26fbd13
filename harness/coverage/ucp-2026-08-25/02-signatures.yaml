page: Message signatures
musts: 26
withoutRow:
  The sentence that says where the marked items come from: 1
sections:
  Signature Algorithms:
    - must: A business answers a sound ES256 signature that covers UCP-Agent with none of the signature errors.
      check: ucp/good-signature-accepted
    - must: A platform accepts a sound ES256 signature on a webhook or an answer, also beside a key of an unknown type.
      times: 0
    - must: A key of an unknown type in a platform's profile brings neither profile_malformed nor an error for a sound ES256 signature by another key.
      check: [ucp/unknown-input-ignored, ucp/good-signature-accepted]
    - should: A signature names no algorithm.
      check: ucp/signature-names-no-algorithm
  Key Format:
    - must: "Public keys are JWKs: each has kid and kty, and an EC or OKP key has its curve and coordinates."
      check: ucp/profile-schema
    - should: An old key stays published for seven days.
      check: ucp/old-key-kept
  WBA Interop:
    - must: With Web Bot Auth, the keyid and the kid in the profile are the key's thumbprint.
      times: 2
      check: [ucp/web-bot-auth-complete, ucp/signing-key-published]
    - must: The request has a Signature-Agent member under the signature's label, and the signature covers it by that key.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: The signature has created, expires and the tag web-bot-auth.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: It still covers what any signature has to. Leaving out UCP-Agent only warns.
      check: ucp/signature-coverage
    - should: It has a nonce, and expires within 24 hours.
      check: ucp/web-bot-auth-complete
  Headers:
    - must: Content-Digest is the SHA-256 of the body, in a signed message and wherever it names sha-256.
      check: ucp/digest-matches
    - must: An unsigned message uses no other algorithm in its place.
      times: 0
    - must: Nothing on the way writes the JSON of a signed message anew.
      check: ucp/digest-matches
  REST Request Signing:
    - must: An ECDSA signature is r and s at fixed width, and an Ed25519 one is as RFC 8032 writes it.
      times: 2
      check: ucp/signature-verifies
  REST Request Verification:
    - must: UCP-Agent holds a quoted HTTPS URL.
      check: [ucp/platform-named, ucp/artifacts-hosted]
    - must: In a webhook, that URL is the business's profile.
      check: ucp/webhook-signer
    - must: For a signature tagged web-bot-auth, the Signature-Agent member under its label is a string with an HTTPS URL.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: So it is for a signature without that tag.
      times: 0
    - must: A verifier that finds keys through Signature-Agent fails a signature without such a member.
      times: 2
      unseen: That lookup is optional, and a verifier that goes by UCP-Agent may accept the same request. The answer does not say which was used.
    - must: A business refuses a request whose only credential is a Web Bot Auth signature whose keyid is not the key's thumbprint. Of one that verifies no signatures, this only warns.
      check: ucp/bad-signature-refused
    - must: It refuses a request whose only credential is a bad signature. Of a business that verifies none, this only warns.
      times: 0
      check: [ucp/bad-signature-refused, ucp/signature-error-codes]
  REST Response Verification:
    - must: The signature on an answer covers its body.
      check: ucp/signature-coverage
  Replay Protection:
    - must: Over REST a repeat is compared by its bytes, so the same JSON in other bytes gets HTTP 409. Another refusal only warns.
      check: ucp/reused-key-conflicts
    - must: A platform sends a changed body under a new idempotency key.
      check: ucp/new-request-has-new-key
  When Signatures Apply:
    - must: Webhooks are signed.
      check: ucp/webhook-signed
    - should: A completion is authenticated, and its answer signed.
      check: [ucp/completion-authenticated, ucp/completion-signed]
