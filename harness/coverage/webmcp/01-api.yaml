page: API
sections:
  Extensions to Document:
    - must: A page reaches the API through its document.
      check: webmcp/current-api
    - must: The document is a secure context.
      check: webmcp/secure-context
  ModelContext Interface:
    - must: A name has 1 to 128 characters of the permitted set, and is not yet taken in the document.
      check: webmcp/registration-accepted
    - must: A description is not empty, and a schema can be written as JSON.
      check: webmcp/registration-accepted
  ModelContextTool Dictionary:
    - should: A description helps an agent to choose the tool.
      check: webmcp/description-informs
    - should: A tool describes its input with a JSON Schema.
      check: [webmcp/schema-valid, webmcp/members-read]
    - must: The callback takes its input as an object.
      check: webmcp/input-taken-as-object
    - should: A tool that is marked read-only changes no state.
      check: webmcp/read-only-writes-nothing
    - should: A tool whose output others have written is marked so.
      check: webmcp/untrusted-content-marked
  ModelContextRegisterToolOptions Dictionary:
    - must: Each origin to which a tool is exposed is trustworthy.
      check: webmcp/registration-accepted
    - should: A tool is exposed only to origins that are meant to call it.
      unseen: Only the page's owner knows which are meant.
  Declarative WebMCP:
    - must: A form that is a tool has a name and a description.
      check: webmcp/form-sound
  Permissions policy integration:
    - must: A document registers tools only if its policy allows them.
      check: webmcp/registration-accepted
