page: Location over REST
musts: 12
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Conformance:
    - must: A valid search or lookup gets no 404. One without distance, serves, filters or a cursor is answered with success, also for unknown ids and for too many.
      check: ucp/location-request-served
    - must: Each returned location meets the amenities, and where its geo and schedule are shown the distance and the hours, all together.
      times: 0
      check: ucp/locations-match-criteria
    - must: A page keeps to the limit of its request. The same search with its cursor is not refused within a minute, and does not give only locations of that page again.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances]
