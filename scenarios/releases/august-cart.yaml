name: A cart becomes a checkout in release 2026-08-25, over MCP
journey: journeys/cart-to-checkout
transport: mcp
assistant: { release: "2026-08-25" }
