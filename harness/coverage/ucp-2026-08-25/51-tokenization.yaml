page: Tokenization
musts: 21
sections:
  Binding:
    - must: A request for a token binds it to a resource, by a type and an id that is not empty.
      times: 2
      check: ucp/token-binding-sent
    - must: A tokenizer gives a credential back only for exactly the type and id that the token was bound to.
      times: 3
      check: ucp/token-released-only-as-bound
    - must: It refuses no request on the stated ground of a binding that has further members.
      times: 2
      check: ucp/tokenizer-takes-any-binding
    - must: It refuses no request on the stated ground that it does not know the binding's type, or cannot find the resource.
      times: 4
      check: ucp/tokenizer-takes-any-binding
    - must: Where both requests name a participant in identity, it gives the credential only to the one that the token was issued to.
      times: 4
      check: ucp/token-released-only-as-bound
    - must: It does not take identity for authentication, so a tokenizer that is called with credentials gives nothing back to a caller without any.
      check: ucp/token-released-only-as-bound
    - must: It makes sure that the authenticated caller is the participant, or may act for it.
      unseen: Whose a credential is, and who may act for whom, is agreed at onboarding and is in no message.
    - must: A tokenizer that implements an extension of the binding compares its members as that extension says.
      unseen: No such extension is published, and a request does not say that one is in use.
  Handler Specification Requirements:
    - must: A handler's specification covers the listed topics and says how it takes a network token. An extension says whether its members of a binding are compared.
      times: 3
      unseen: It binds the author of a document, and no running party.
