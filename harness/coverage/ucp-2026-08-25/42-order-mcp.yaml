page: Order over MCP
musts: 7
withoutRow:
  A generated field table that repeats rules of the order page: 2
sections:
  Conformance:
    - must: Each call has meta, with a string for the profile in ucp-agent.
      times: 2
      check: ucp/platform-named
    - must: A platform reads the messages before the order.
      times: 2
      unseen: The order in which it reads an answer is in no message.
    - must: If its profile offers orders, a list of tools that is read to its end has get_order.
      check: [ucp/mcp-tools-offered, ucp/operations-served]
