page: Payment handlers and tokenization
sections:
  Handler guide:
    - must: A handler has a reverse-domain name, an id and a version.
      check: [ucp/profile-schema, ucp/response-schema]
    - must: An instrument has an id, a handler and a type.
      check: [ucp/request-schema, ucp/response-schema]
    - must: A platform uses no instrument that the checkout rules out.
      check: ucp/instrument-available
    - must: "A handler's specification covers the listed topics: participants, credentials, expiry and errors."
      unseen: It binds the author of a document, not a running party.
    - must: A raw card is not sent to a checkout.
      check: ucp/raw-card-not-sent
  Tokenization:
    - must: A token is bound to its checkout and participant, and is redeemed only by them.
      unseen: It passes between the business and its payment provider, out of the platform's sight.
