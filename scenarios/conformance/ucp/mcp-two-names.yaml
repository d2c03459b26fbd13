name: An MCP call that is signed for one platform does not act for another
probe: true
transport: mcp
needs: [mcp, dev.ucp.shopping.checkout, "release:2026-04-08"]
steps:
  - assistant.presents: {}
    save: { named: $.url }
  # The signature is the second platform's own.
  - assistant.presents: { keys: other-platform }
  - &call
    mcp.send: tools/call
    with:
      name: create_checkout
      arguments:
        meta: { ucp-agent: { profile: "${named}" }, idempotency-key: "${uuid}" }
        checkout: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    deliberate: true
  # The signature is that of the platform in meta, and the header names a profile that does not exist.
  - assistant.presents: { flaw: missing }
  - *call
