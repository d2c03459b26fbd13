page: Location lookup
musts: 13
withoutRow:
  The request's table repeats a rule that has a row here, and rules of the overview on context and signals: 4
sections:
  Supported Identifiers:
    - must: The result of a lookup has each requested location that an earlier search has shown and that is seen to meet its criteria, in a request without serves or any filter but hours and amenities. With batch_limit_applied, this holds up to the smaller of its numbers.
      check: [ucp/matching-location-returned, ucp/location-lookup-correlated, ucp/location-request-served]
    - must: A lookup returns no location twice, and none with an input twice, also if an id is sent twice.
      times: 2
      check: ucp/location-lookup-correlated
    - must: Each location has inputs, which are ids of the request. Without batch_limit_applied, they include its own id if that was asked for.
      check: [ucp/response-schema, ucp/location-lookup-correlated]
  Batch Size:
    - must: A valid lookup without distance, serves or filters succeeds, however many ids it has. A 307, 308, 502 or 504 is passed over.
      check: [ucp/location-request-served, ucp/response-schema]
    - must: If a valid lookup without distance, serves or filters leaves out a requested location that an earlier search has shown, it has batch_limit_applied. That is an info, with two numbers that add up to the count of distinct ids.
      times: 2
      check: [ucp/location-lookup-correlated, ucp/matching-location-returned, ucp/location-request-served]
    - must: No id beyond the limit is in inputs, or stands between spaces or quotes in a not_found message. The limit is the larger of the two numbers, unless words such as "first 10" mark the other.
      check: ucp/location-lookup-correlated
    - must: The platform does not take the ids beyond the limit for unresolved.
      unseen: It happens inside the platform, which need not ask again.
