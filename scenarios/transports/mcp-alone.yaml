name: A purchase over UCP's MCP binding alone
journey: journeys/rest-alone
transport: mcp
steps:
  - mcp.send: tools/list
    expect: { "$.result.tools[*].name": complete_checkout }
