page: Location lookup
musts: 13
withoutRow:
  The request's table repeats a rule that has a row here, and rules of the overview on context and signals.: 4
sections:
  Supported Identifiers:
    - must: A location that a search has shown can be looked up by its id.
    - must: An id that is sent twice counts once, and each location is returned once.
      times: 2
    - must: Each location has inputs, which are ids of the request.
  Batch Size:
    - must: A lookup with too many ids succeeds, for the first of them in their order.
    - must: It has the info batch_limit_applied, which says how many ids were processed and how many were not.
      times: 2
    - must: The other ids are neither resolved nor reported as not found.
    - must: The platform does not take them for unresolved.
      unseen: It happens inside the platform, which need not ask again.
