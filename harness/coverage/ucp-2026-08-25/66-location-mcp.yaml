page: Location over MCP
musts: 13
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Request Metadata:
    - must: Each call has meta, with a string for the profile in ucp-agent.
      check: ucp/location-request-names-platform
  Conformance:
    - must: An answer with a 2xx status is JSON-RPC 2.0. A valid search or lookup without distance, serves, filters or a cursor gets a result, also for unknown ids and for too many. A 307, 308, 502 or 504 is passed over.
      check: [ucp/location-request-served, ucp/mcp-json-rpc, ucp/response-schema]
    - must: At the MCP endpoint of dev.ucp.common, a list of tools that is read to its last page has the tool of each advertised capability.
      times: 0
      check: ucp/mcp-tools-offered
    - must: Each returned location meets the amenities, and where its geo, regular hours and valid timezone are shown the distance and the hours, all together.
      times: 0
      check: [ucp/locations-match-criteria, ucp/unanswerable-location-request-refused, ucp/response-schema]
    - must: A page keeps to the limit of its request. If it has a next page, the same search with the same limit and its cursor is not refused within a minute, and does not give only locations of that page again.
      times: 0
      check: [ucp/page-within-limit, ucp/cursor-advances]
    - must: A tool refuses a location argument that UCP's schema forbids.
      times: 0
      check: ucp/unanswerable-location-request-refused
