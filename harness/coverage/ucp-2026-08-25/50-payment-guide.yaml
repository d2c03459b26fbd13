page: Payment handler guide
musts: 10
sections:
  Writing a handler's specification:
    - must: A handler's specification has the template's required sections. It defines the core elements, the mapping of merchant_* fields, the accepted credentials, an expiry for tokens, and the errors.
      times: 6
      unseen: It binds the author of a document, and no running party.
  Handler Declaration:
    - must: Request constraints on an available instrument have an explicit path.
      check: ucp/instrument-constraints-have-path
    - must: A platform takes the checkout's handlers as final. It pays with no handler, type of instrument or card brand that they rule out. Brands are told apart by their first two letters.
      times: 3
      check: ucp/instrument-available
  Schemas of instruments and credentials:
    - must: A credential of type pan or card does not bring a card's number to a checkout.
      times: 0
      check: ucp/raw-card-not-sent
    - must: The business shows no other network for a card than the one that was chosen.
      times: 0
      check: ucp/card-network-kept
