page: Location lookup
musts: 13
withoutRow:
  The request's table repeats a rule that has a row here, and rules of the overview on context and signals: 4
sections:
  Supported Identifiers:
    - must: The result of a lookup has each requested location that an earlier search has shown and that is seen to meet its criteria, in a request without serves or any filter but hours and amenities. With batch_limit_applied, this holds up to the limit, or up to the smaller of its numbers if no word marks the limit.
      check: [ucp/matching-location-returned, ucp/location-lookup-correlated, ucp/location-request-served]
    - must: Each location is returned once, and has each of its inputs once, also if an id is sent twice.
      times: 2
      check: ucp/location-lookup-correlated
    - must: Each location has inputs, which are ids of the request.
      check: [ucp/response-schema, ucp/location-lookup-correlated]
  Batch Size:
    - must: A valid lookup without distance, serves or filters succeeds, however many ids it has.
      check: [ucp/location-request-served, ucp/response-schema]
    - must: If such a lookup leaves out a requested location that an earlier search has shown, it has batch_limit_applied. That is an info, with two numbers that add up to the count of distinct ids.
      times: 2
      check: [ucp/location-lookup-correlated, ucp/matching-location-returned, ucp/location-request-served]
    - must: The ids beyond the limit are in no inputs and no not_found message has one as a word of its own. The limit is the number in digits after "first", "at most", or "maximum", "limit" or "size" with "of" or "is", or else the larger of the two.
      check: ucp/location-lookup-correlated
    - must: The platform does not take them for unresolved.
      unseen: It happens inside the platform, which need not ask again.
