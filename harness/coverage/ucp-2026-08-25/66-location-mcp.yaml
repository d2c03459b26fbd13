page: Location over MCP
musts: 13
withoutRow:
  The field tables repeat rules of the overview, of search and of lookup: 11
sections:
  Request Metadata:
    - must: Each call names the platform's profile in meta.
      check: ucp/location-request-names-platform
  Conformance:
    - must: Each advertised operation has its tool, which answers in JSON-RPC 2.0. A lookup gets a result, also for unknown ids and for too many.
      check: [ucp/location-request-served, ucp/mcp-json-rpc]
    - must: A tool refuses an input that its schema forbids.
      times: 0
      check: ucp/unanswerable-location-request-refused
