page: Location over REST
musts: 12
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Conformance:
    - must: A valid search or lookup whose targets and filters are the standard ones gets no 404. One without distance, serves, filters or a cursor is answered with success, also for unknown ids and for too many. A 307, 308, 502 or 504 is passed over.
      check: [ucp/location-request-served, ucp/response-schema]
    - must: Each returned location meets the amenities, and where its geo, regular hours and valid timezone are shown the distance and the hours, all together.
      times: 0
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused, ucp/response-schema]
    - must: A page keeps to the limit of its request. If it has a next page, the same search with the same limit and its cursor is not refused within a minute, and does not give only locations of that page again.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances]
