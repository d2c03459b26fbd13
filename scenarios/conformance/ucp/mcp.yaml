name: The MCP binding lists its tools, and tells outcomes from errors
transport: mcp
needs: [mcp]
steps:
  - mcp.send: tools/list
  - checkout.call: get_checkout
    id: no-such-checkout
    expect: { $.ucp.status: error }
  - checkout.call: get_checkout
    id: no-such-checkout
    headers: { UCP-Agent: 'profile="not a url"' }
    signature: none
    deliberate: true
    status: 400
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: update_checkout
    with: { buyer: "${shop.buyer}" }
  - checkout.call: cancel_checkout
