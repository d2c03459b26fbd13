page: Message signatures
musts: 26
withoutRow:
  The sentence that says where the marked items come from: 1
sections:
  Signature Algorithms:
    - must: A business gives no error of UCP's form with a signature code to an operation that has a sound ES256 signature, among its first eight, that covers UCP-Agent and has no other tag than web-bot-auth.
      check: [ucp/good-signature-accepted, ucp/mcp-error-code]
    - must: A platform does not answer a webhook that has such a signature with 400, 401, 403 or 422 and the word signature in its top-level code or first message, also beside a key of an unknown type.
      times: 0
      check: ucp/good-signature-accepted
    - must: It accepts such a signature on an answer.
      times: 0
      unseen: A platform that makes no further call does not say why.
    - must: A platform's valid profile with a key of an unknown type is not refused with profile_malformed as the first code. A sound ES256 signature by another of its keys, as in the first row, gets no signature code.
      check: [ucp/unknown-input-ignored, ucp/good-signature-accepted]
    - should: A message's only signature names no algorithm, unless it is for Web Bot Auth.
      check: ucp/signature-names-no-algorithm
  Key Format:
    - must: "The keys of a profile are JWKs: each has kid and kty, and an EC or OKP key has its curve and coordinates."
      check: ucp/profile-schema
    - should: A key stays published for seven days after the trace shows it in use.
      check: ucp/old-key-kept
  WBA Interop:
    - must: Web Bot Auth is judged on the calls of operations and on webhooks. If a request's only signature is tagged web-bot-auth, its keyid is the kid of a key in the signer's profile. The keyid of any signature with that tag is the thumbprint of the EC or OKP key that it names, or without one has the form of a thumbprint.
      times: 2
      check: [ucp/web-bot-auth-complete, ucp/signing-key-published]
    - must: For a signature tagged web-bot-auth, the request has a Signature-Agent member under its label, and the signature covers it by that key.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: A signature tagged web-bot-auth has created and expires. Any signature that covers its own member of Signature-Agent has that tag, unless it is one of several and has another.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: A signature tagged web-bot-auth still covers what any signature has to, unless another signature of the request does. Leaving out UCP-Agent only warns. A signature that fails in another way is reported for that instead.
      check: ucp/signature-coverage
    - should: It has a nonce, and expires within 24 hours.
      check: ucp/web-bot-auth-complete
  Headers:
    - must: A request, answer or webhook that is signed for UCP and has a body has a Content-Digest that is its SHA-256. A malformed signature, a key that is missing or unfit, or a webhook from another sender is reported instead. A compressed body is judged only where Seamline has seen its bytes.
      check: ucp/digest-matches
    - must: The Content-Digest of an unsigned, uncompressed body in a request or answer of an operation is its SHA-256 too, and not of another algorithm alone.
      times: 0
      check: ucp/digest-matches
    - must: Nothing between the signer and the place of recording writes the JSON of a signed, uncompressed message anew.
      check: [ucp/digest-matches, ucp/signature-verifies, ucp/signing-key-published]
  REST Request Signing:
    - must: Over REST and MCP, a message that is signed for UCP with a P-256, P-384 or Ed25519 key has a signature that verifies as r and s at fixed width, or for Ed25519 as RFC 8032 writes it. DER shows even without the signer's keys. A wrong digest or keyid is reported instead, and a signature over a component that Seamline cannot derive is not judged.
      times: 2
      check: ucp/signature-verifies
  REST Request Verification:
    - must: The UCP-Agent of an operation's request over REST holds a quoted URL that is HTTPS or on loopback.
      check: [ucp/platform-named, ucp/location-request-names-platform, ucp/artifacts-hosted]
    - must: In a webhook, UCP-Agent names the business's profile.
      check: ucp/webhook-signer
    - must: For a signature tagged web-bot-auth, the Signature-Agent member under its label is a string with an HTTPS URL.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: A business gives an error of some kind to a call of an operation whose only credential is a tagged signature without such a member, by a key that the platform's profile lacks. Unless it is seen to refuse some signature, this may only warn.
      times: 2
      check: ucp/bad-signature-refused
    - must: A verifier that finds keys through Signature-Agent fails such a signature also where the profile has its key.
      times: 0
      unseen: That lookup is optional, and a verifier that goes by UCP-Agent may accept the same request. The answer does not say which was used.
    - must: A business gives an error to a call whose only credential is a Web Bot Auth signature whose keyid names a key in the platform's profile and is not that key's thumbprint. Unless it is seen to refuse some signature, this may only warn.
      check: ucp/bad-signature-refused
    - must: A business gives an error to a call whose only credential is an unexpired signature that does not verify with the P-256, P-384 or Ed25519 key that it names in the platform's profile, if Seamline can derive its components. This too may only warn. A cookie, or a header named like a credential, counts as another credential.
      times: 0
      check: [ucp/bad-signature-refused, ucp/signature-error-codes]
  REST Response Verification:
    - must: A signed answer has a signature that covers its body. One that fails in another way is reported for that instead.
      check: ucp/signature-coverage
  Replay Protection:
    - must: Over REST, a create, update or completion that repeats the platform, operation, resource, key and Authorization of one that got an outcome in the last day is compared by its bytes. The same JSON in other bytes gets HTTP 409, or 503. Another refusal only warns.
      check: ucp/reused-key-conflicts
    - must: A platform does not send a write again over the same transport with a changed body under the same idempotency key. Over MCP only the payload and the resource's id are compared, since each retry has a JSON-RPC id of its own.
      check: ucp/new-request-has-new-key
  When Signatures Apply:
    - must: Each webhook about an order has a signature. In a recording, a webhook is known by its Webhook-Id or by the webhook_url in the platform's profile.
      check: [ucp/webhook-signed, ucp/signature-verifies]
    - should: Over REST and MCP, a completion that gets the checkout is signed or has a header for a key or a token, and the answer that completes it is signed.
      check: [ucp/completion-authenticated, ucp/completion-signed]
