page: Payment handler guide
musts: 10
sections:
  Writing a handler's specification:
    - must: A handler's specification has the template's required sections. It defines the core elements, the mapping of merchant_* fields, the accepted credentials, an expiry for tokens, and the errors.
      times: 6
      unseen: It binds the author of a document, and no running party.
  Handler Declaration:
    - must: In a checkout, request constraints on an available instrument have an explicit path.
      check: ucp/instrument-constraints-have-path
    - must: A platform's request to complete has no handler or type of instrument that the checkout's list rules out, and no display.brand that the instrument's constraints on brand rule out. One of several instruments is passed over if its selected is false. A displayed brand matches a listed one if it contains that name, or begins with the same two letters.
      times: 3
      check: ucp/instrument-available
    - must: The platform keeps to an available instrument's constraints on anything but the brand.
      times: 0
      unseen: They name what the business derives from a credential, and no request shows.
  Schemas of instruments and credentials:
    - must: A credential of type pan or card that is sent to a checkout has no number. That of a test card in the config gives a warning.
      times: 0
      check: ucp/raw-card-not-sent
    - must: The answer that decides a completion shows no other network for an instrument than the one that the completion sent under its id. Case is ignored.
      times: 0
      check: ucp/card-network-kept
