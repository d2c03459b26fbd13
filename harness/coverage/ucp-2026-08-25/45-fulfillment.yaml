page: Fulfillment
musts: 24
withoutRow:
  Generated field tables that repeat the rule on an option's description: 2
sections:
  Location Context:
    - must: Where filters.fulfills_to names another location than context.location, a catalog answer lists no method at the latter. A checkout does not change to it when a request selects another destination.
      times: 2
      check: ucp/named-destination-kept
    - must: The availability of a method follows the filter too.
      times: 0
      unseen: What is available at each place is known only to the business.
  Destinations:
    - must: In a request, a method that has destinations has a type.
      check: ucp/request-schema
    - must: In a create or an update, a platform writes no destination into a pickup method, and none of the type business_location.
      check: [ucp/request-writes-no-store, ucp/request-schema]
    - must: In an answer, a destination of a pickup method is no shipping_address, and one of the type business_location has an id and a name.
      check: [ucp/response-schema, ucp/named-destination-kept]
  Selection and Location Identity:
    - must: An accepted selected_destination_id comes back in the answer to that request, and exactly one destination of the method has it. An answer with an error in its fulfillment may lack it, if the request is a create or brings the address. An answer without any method passes, since goods may need no delivery, unless the same items had one in the answer before.
      times: 2
      check: ucp/named-destination-kept
    - must: The business validates a selected destination anew.
      unseen: Whether a place is still available is known only to the business.
    - must: In that answer it gives the method no other id, though with a new error it may keep the one before. Under that id it puts no other store name, two-letter country code or postal code than the request's destination has, or without one that of the answer before, though it may lengthen or shorten one, or write a name in another script. Nor does it put a street address whose numbers are all different.
      times: 3
      check: ucp/named-destination-kept
    - must: An update of an open checkout that gets an error at its selected_destination_id leaves the items, prices, buyer, context, fulfillment choices, discounts and totals as they were. The error is recoverable.
      check: ucp/named-destination-kept
    - must: A valid update of an open checkout that selects an id which neither it nor the answer before lists gets the checkout. If the method there lacks the selection, there is an error at its selected_destination_id, or a new one without a path into the fulfillment. An answer with no method passes if the one before had none or held other goods, since goods may need no delivery.
      check: ucp/named-destination-kept
  Rendering:
    - must: The options of a checkout's group, or of a method in the catalog, have different titles.
      check: ucp/option-titles-distinct
    - must: A title without a description is enough to choose by.
      unseen: It takes a reader's judgement.
    - must: In a checkout or the catalog, an option's description is not its title again. One that holds a title of several words, or a price above zero beside a currency's sign, only warns.
      check: ucp/option-description-adds
    - must: The description of an available method has four words or more. This only warns, since some languages need fewer.
      check: ucp/available-method-described
    - must: It is a sentence that says what, when and where.
      times: 0
      unseen: It takes a reader's judgement.
    - must: A platform that reorders options keeps them under their methods.
      unseen: It shows only on the platform's screen.
  Catalog Discovery:
    - must: A checkout does not refuse the pickup location of a request's only method with a code that calls it unknown, invalid or not found, if the catalog has advertised it for all the items, and not as unavailable. The refusal is known by a path at selected_destination_id, or a code that speaks of a destination, location or store.
      check: ucp/named-destination-kept
    - must: A reader takes a method's availability from that method, and not from the variant.
      times: 2
      unseen: It shows only on the platform's screen. A platform may still ask for any method.
  Business Response Behavior:
    - must: A method has no more than one group, if the platform's profile has fulfillment without supports_multi_group.
      check: ucp/one-group-per-method
