page: Location over REST
musts: 12
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Conformance:
    - must: A sound search or lookup gets no 404. One without distance, serves, filters or a cursor is answered with success, also for unknown ids and for too many.
      check: ucp/location-request-served
    - must: Distance, hours and amenities are all applied together.
      times: 0
      check: ucp/locations-match-criteria
