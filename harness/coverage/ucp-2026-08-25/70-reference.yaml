page: Reference
musts: 127
withoutRow:
  Descriptions from the schemas, most of them many times over, whose rules have a row on the page that uses them: 126
sections:
  Description:
    - must: A platform strips scripts, event handlers and untrusted elements from a description's HTML before it shows it.
      unseen: It shows only on the platform's screen.
  Descriptions in the published schemas:
    - must: No entry in a profile's keys has a private part of an EC, OKP, RSA or symmetric key, and the alg of a P-256, P-384 or Ed25519 key fits its curve.
      times: 0
      check: ucp/profile-schema
    - must: In a request about a checkout, a cart or the catalog, each value in attribution is a string.
      times: 0
      check: ucp/request-schema
    - must: The type of a token's binding is one of UCP's capabilities, or a vendor's reverse-domain name of three labels or more.
      times: 0
      check: ucp/token-binding-sent
    - must: A credential goes to a tokenizer's /tokenize only over HTTPS or loopback. A request that binds with checkout_id is of an earlier release, and is not judged.
      times: 0
      check: ucp/served-over-https
    - must: "A platform calls the endpoint that the business's profile gives for checkouts, carts, orders and the catalog: no call that ends in an operation's path, or names its tool, goes to another path and gets 404 or 405. A transport that the profile lacks is not judged."
      times: 0
      check: handoff/declared-endpoint-used
    - must: Where the call and the endpoint are HTTPS, no such call goes to another path on the endpoint's origin, or to the profile's origin if that is another, even if it answers. If every call goes to a host that the profile does not know, that only warns, since it may be another business. The endpoint in any of the business's profiles in the trace passes, also that of an older release.
      times: 0
      check: handoff/declared-endpoint-used
