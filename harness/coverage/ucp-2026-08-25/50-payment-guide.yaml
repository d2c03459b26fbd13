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
    - must: Where the checkout lists a handler, a platform pays with no handler or type of instrument that the list rules out, and with no display.brand outside the enum or const of the brand's constraint. Brands are told apart by their first two letters.
      times: 3
      check: ucp/instrument-available
    - must: It keeps to an empty list of handlers, and to constraints of other forms.
      times: 0
  Schemas of instruments and credentials:
    - must: A credential of type pan or card does not bring a card's number to a checkout.
      times: 0
      check: ucp/raw-card-not-sent
    - must: The business shows no other network for a card than the one that was chosen.
      times: 0
      check: ucp/card-network-kept
