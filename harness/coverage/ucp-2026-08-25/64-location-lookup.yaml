page: Location lookup
musts: 13
withoutRow:
  The request's table repeats a rule that has a row here, and rules of the overview on context and signals: 4
sections:
  Supported Identifiers:
    - must: The result of a lookup has each requested location that a search has shown and that is seen to meet its criteria, in a request without serves or any filter but hours and amenities.
      check: ucp/matching-location-returned
    - must: An id that is sent twice counts once, and each location is returned once.
      times: 2
      check: ucp/location-lookup-correlated
    - must: Each location has inputs, which are ids of the request.
      check: [ucp/response-schema, ucp/location-lookup-correlated]
  Batch Size:
    - must: A lookup with too many ids and no other criteria succeeds, for the first of them in their order.
      check: [ucp/location-request-served, ucp/location-lookup-correlated, ucp/matching-location-returned]
    - must: If it leaves out a location that a search has shown, it has batch_limit_applied. That is an info, which says how many ids were processed and how many were not.
      times: 2
      check: [ucp/location-lookup-correlated, ucp/matching-location-returned]
    - must: The other ids are neither resolved nor reported as not found.
      check: ucp/location-lookup-correlated
    - must: The platform does not take them for unresolved.
      unseen: It happens inside the platform, which need not ask again.
