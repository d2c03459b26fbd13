page: Fulfillment
musts: 24
withoutRow:
  Generated field tables that repeat the rule on an option's description: 2
sections:
  Location Context:
    - must: Where the request names another location, a catalog answer lists no method at context.location, and a checkout does not select it.
      times: 2
      check: ucp/named-destination-kept
  Destinations:
    - must: A method that has destinations has a type.
      check: ucp/request-schema
    - must: A platform writes no store into destinations.
      check: ucp/request-writes-no-store
    - must: A store in an answer has its type, an id and a name.
      check: ucp/response-schema
  Selection and Location Identity:
    - must: An accepted selected_destination_id comes back, and exactly one destination of the method has it.
      times: 2
      check: ucp/named-destination-kept
    - must: The business validates a selected destination anew.
      unseen: Whether a place is still available is known only to the business.
    - must: It puts no other id in its place, and no other store, country or postal code under that id.
      times: 3
      check: ucp/named-destination-kept
    - must: An update whose selection it cannot accept leaves the items, buyer, fulfillment choices, codes and totals as they were, and gets a recoverable error at that selected_destination_id.
      times: 2
      check: ucp/named-destination-kept
    - must: It leaves the rest of the checkout as it was too.
      times: 0
  Rendering:
    - must: In a checkout, the options of a group have different titles.
      check: ucp/option-titles-distinct
    - must: A title without a description is enough to choose by.
      unseen: It takes a reader's judgement.
    - must: In a checkout, an option's description is not its title again. One that repeats the price only warns.
      check: ucp/option-description-adds
    - must: Both rules hold for the options in a catalog answer.
      times: 0
    - must: The description of an available method is a sentence that says what, when and where.
      unseen: It takes a reader's judgement.
    - must: A platform that reorders options keeps them under their methods.
      unseen: It shows only on the platform's screen.
  Catalog Discovery:
    - must: A checkout does not call a pickup location unknown that the catalog has advertised for its items.
      check: ucp/named-destination-kept
    - must: A reader takes a method's availability from that method, and not from the variant.
      times: 2
      unseen: It shows only on the platform's screen. A platform may still ask for any method.
  Business Response Behavior:
    - must: A method has one group, unless the platform supports several.
      check: ucp/one-group-per-method
