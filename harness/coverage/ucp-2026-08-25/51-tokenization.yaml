page: Tokenization
musts: 21
sections:
  Binding:
    - must: A POST to /tokenize that has credential.type binds the token to a resource, by a type and an id that is not empty. One with neither is judged only if all of the business's profiles in the trace are of this release.
      times: 2
      check: ucp/token-binding-sent
    - must: A tokenizer's /detokenize gives a credential back only for exactly the type and id that the token was bound to.
      times: 3
      check: ucp/token-released-only-as-bound
    - must: It takes a binding with further members, a dotted type that it does not know, or an id that it cannot resolve. An error status counts as a breach if its body has the word "binding" outside a copy of the request, or says checkout_not_found. At /detokenize this is judged in a token's first minute, until it is redeemed.
      times: 6
      check: ucp/tokenizer-takes-any-binding
    - must: Nor does it refuse such a binding in other words.
      times: 0
      unseen: The guide defines no error codes, so the refusal may be for the credential or the caller.
    - must: Where both requests name a participant in identity.access_token, it gives the credential only to the one that the token was issued to.
      times: 4
      check: ucp/token-released-only-as-bound
    - must: It does not take identity for authentication. A token that was asked for with a header whose name has authorization, key, token, signature or cookie in it is not redeemed for a request without any such header. Idempotency-Key does not count.
      check: ucp/token-released-only-as-bound
    - must: It makes sure that the authenticated caller is the participant, or may act for it, also where a request has no identity.
      unseen: Whose a credential is, and who may act for whom, is agreed at onboarding and is in no message.
    - must: A tokenizer that implements an extension of the binding compares its members as that extension says.
      unseen: No such extension is published, and a request does not say that one is in use.
  Handler Specification Requirements:
    - must: A handler's specification covers the listed topics and says how it takes a network token. An extension says whether its members of a binding are compared.
      times: 3
      unseen: It binds the author of a document, and no running party.
