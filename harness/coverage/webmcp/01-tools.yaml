page: Tools
sections:
  ModelContextTool dictionary:
    - should: A tool describes its input with a JSON Schema.
      check: webmcp/schema-valid
