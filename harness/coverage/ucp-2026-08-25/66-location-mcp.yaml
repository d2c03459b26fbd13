page: Location over MCP
musts: 13
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Request Metadata:
    - must: Each call names the platform's profile in meta.
      check: ucp/location-request-names-platform
  Conformance:
    - must: A tool answers in JSON-RPC 2.0. A sound search or lookup without distance, serves, filters or a cursor gets a result, also for unknown ids and for too many.
      check: [ucp/location-request-served, ucp/mcp-json-rpc]
    - must: tools/list has the tool of each advertised operation.
      times: 0
    - must: A tool refuses an input that its schema forbids.
      times: 0
      check: ucp/unanswerable-location-request-refused
