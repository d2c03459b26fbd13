name: REST and MCP price a request alike, and know each other's checkouts
probe: true
steps:
  - checkout.call: create_checkout
    over: rest
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
    over: mcp
  - checkout.call: create_checkout
    over: mcp
    with: *basket
  - checkout.call: get_checkout
    over: rest
