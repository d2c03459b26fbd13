name: The MCP endpoint refuses what JSON-RPC, MCP and the binding forbid
probe: true
transport: mcp
needs: [mcp]
steps:
  - discover: profile
    save: { endpoint: "$.ucp.services['dev.ucp.shopping'][?@.transport == 'mcp'].endpoint" }
  - &raw
    http.send: POST
    url: "${endpoint}"
    headers: &accepting { accept: "application/json, text/event-stream" }
    text: '{"jsonrpc":'
    deliberate: true
  - { <<: *raw, text: '{"id":1,"method":"ping"}' }
  - { <<: *raw, text: '{"jsonrpc":"2.0","id":1}' }
  - { <<: *raw, text: "null" }
  - {
      <<: *raw,
      text: &ping '{"jsonrpc":"2.0","id":1,"method":"ping"}',
      headers: { <<: *accepting, origin: https://elsewhere.invalid },
    }
  - { <<: *raw, text: *ping, headers: { <<: *accepting, mcp-protocol-version: "1999-01-01" } }
  - { mcp.send: tools/call, with: { name: no_such_tool, arguments: {} }, deliberate: true }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - { checkout.call: cancel_checkout, headers: { Idempotency-Key: null }, deliberate: true, expect: {} }
