page: Location
musts: 26
withoutRow:
  The tables and text on context, signals and messages repeat rules of the overview and of checkout: 9
sections:
  Relationship to Other Capabilities:
    - must: Terms that depend on a location are settled in the checkout, whatever discovery said.
      unseen: An answer does not show whether the business looked again or trusted its earlier word.
  Operating Hours:
    - must: A location with hours has a timezone, which Node.js knows as the name of a zone. +05:00 and PST do not pass.
      check: [ucp/response-schema, ucp/location-hours-valid]
    - must: The hours are in the location's own local time.
      unseen: Nothing else in the traffic says when the doors really open.
    - must: A location's timezone does not vary from one request to another.
      check: ucp/location-hours-valid
    - must: An interval does not open when it closes, an exception does not end before it begins, exceptions overlap only with equal dates, and a closure stands alone.
      check: ucp/location-hours-valid
    - must: The platform reads hours in the location's timezone, takes no location without usable hours for open, and decides nothing by an exception's title.
      times: 4
      unseen: It happens inside the platform or on its screen.
  Shared Entities:
    - must: Each amenity has a description of at least one character.
      check: ucp/response-schema
    - must: The platform rejects an answer without one, and neither hides nor guesses at an amenity that it does not know.
      times: 3
      unseen: It happens inside the platform or on its screen. A later use of the location's id may rest on another source.
    - must: Whatever the context says, a distance without a center is refused, and no location whose geo is shown lies beyond max from the center.
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused, ucp/response-schema]
  Empty Search:
    - must: A valid search without distance, serves, filters or a cursor gets a list of locations, also if nothing matches. A 307, 308, 502 or 504 is passed over.
      check: [ucp/response-schema, ucp/location-request-served]
    - must: Any other valid search whose targets and filters are the standard ones gets no 404 or 500, and no refusal whose first error is not_found.
      times: 0
      check: ucp/location-request-served
  Security & Privacy Considerations:
    - must: Places that buyers cannot enter are left out of a search.
      unseen: No member says that a place is internal.
    - must: The business keeps no precise position without the buyer's consent.
      unseen: It happens in the business's storage.
