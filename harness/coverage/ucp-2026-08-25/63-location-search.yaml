page: Location search
musts: 36
withoutRow:
  The request's table repeats rules of the overview on context and signals: 3
  The tables of distance and pagination repeat rules that have a row here: 5
sections:
  Request Grammar:
    - must: Words in the query, and hints in the context, count as no distance, service area or filter.
      times: 2
      unseen: Both may narrow and rank the results, which looks the same from outside.
    - must: The query relaxes no amenity that the request states, and no distance or hours of a location whose geo, or regular hours and valid timezone, are shown.
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused, ucp/response-schema]
  Distance:
    - must: The platform gives a distance its center.
      check: ucp/request-schema
    - must: The business refuses a distance without one.
      check: ucp/unanswerable-location-request-refused
    - must: No location is returned whose geodesic distance on WGS 84 is beyond max, by however little, if some answer shows a valid geo for it.
      times: 2
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused]
    - must: The only page of a search by distance has each location that an earlier search has shown and that is seen to meet its criteria. It is judged without a query, serves or any filter but hours and amenities. A business may return fewer results, so the lack only warns.
      times: 2
      check: ucp/matching-location-returned
  Serves:
    - must: The platform gives exactly one target, and an address has a country, a region or a postal code.
      times: 2
      check: ucp/request-schema
    - must: The business refuses a serves that is empty, whatever the context says.
      check: ucp/unanswerable-location-request-refused
    - must: It refuses a target that it cannot evaluate, and does not fall back to a coarser one.
      times: 2
      unseen: What a business can evaluate, and where it serves, is deliberately in no message.
    - must: It refuses the target of an extension that was not negotiated. Where some extension of the search is active, only a probe's target is judged.
      check: ucp/unanswerable-location-request-refused
  Search Filters:
    - must: A filter that a probe has made up is refused. Locations for any other member of filters beyond the standard ones give a warning, unless an extension of the search is active.
      times: 2
      check: ucp/unanswerable-location-request-refused
    - must: A returned location whose regular hours and valid timezone are shown is open at exactly the instant of open_at, in that timezone.
      times: 3
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused]
    - must: Each returned location lists every amenity that was asked for.
      times: 2
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused, ucp/response-schema]
    - must: The platform rejects a location that does not.
      unseen: It happens inside the platform.
    - must: No location is returned for an item that the run knows to be sold out or not to exist. A recording does not tell it.
      check: ucp/locations-match-criteria
    - must: A location for a variant whose availability.available was last false in the catalog gives a warning, since a store may still have it.
      times: 0
      check: ucp/locations-match-criteria
    - must: The business checks availability again later in the purchase.
      unseen: An answer does not show whether the business looked again. `ucp/unavailable-item-not-sold` catches the sale of a sold-out item.
  Pagination:
    - must: A search without a limit gets a default page size.
      unseen: The business may choose any size and states none, so every page fits some default.
    - must: The platform does not assume that a page is full.
      unseen: A platform that stops early may have seen enough.
    - must: A page whose has_next_page is true has a string as its cursor.
      check: ucp/response-schema
