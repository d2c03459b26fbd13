page: Agent Card
sections:
  8.1 and 14.3 Discovery:
    - must: An agent has a card, and the well-known path serves one.
      check: a2a/card-schema
  8.3 Interfaces:
    - must: Each interface is at its URL, and speaks its binding.
      check: [a2a/interface-served, a2a/binding-named]
    - must: A client takes the first interface that it supports.
      unseen: What a client supports does not show.
    - must: A client sends the tenant of that interface, and none otherwise.
      check: a2a/tenant-sent
  8.4 Signatures:
    - must: What is signed is the RFC 8785 form of the card without its signatures.
      check: a2a/card-signature
    - must: In that form required and explicitly set members stay, and other defaults go.
      check: a2a/card-signature
    - must: The protected header has alg, kid and typ.
      check: [a2a/card-signature, a2a/card-signature-typed]
    - must: A client that verifies follows the same steps.
      check: a2a/failed-card-unused
    - must: A key that has expired or was revoked is not used.
      unseen: A key set that still lists a key says neither.
  8.6 Caching:
    - should: A card comes with a max-age and an ETag.
      check: a2a/card-cacheable
