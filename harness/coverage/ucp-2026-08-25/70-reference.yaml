page: Reference
musts: 109
withoutRow:
  Counted in the draft of three days before the release. Descriptions from the schemas, which repeat a rule that has a row on the page that uses them: 108
sections:
  Description:
    - must: A platform strips scripts, event handlers and untrusted elements from a description's HTML before it shows it.
      unseen: It shows only on the platform's screen.
  Descriptions in the published schemas:
    - must: A profile holds no private key, and a key's alg fits its curve.
      times: 0
      check: ucp/profile-schema
    - must: Each value in a request's attribution is a string.
      times: 0
      check: ucp/request-schema
    - must: The type of a token's binding is the name of a capability.
      times: 0
    - must: A card's number goes to a tokenizer only over HTTPS.
      times: 0
    - must: A platform calls the endpoint that the business's profile gives. Only a call to another path that gets 404 or 405 is caught.
      times: 0
      check: handoff/declared-endpoint-used
    - must: It calls no other host, and no other path that happens to answer.
      times: 0
