page: Security and Privacy Considerations
sections:
  Prompt Injection Attacks:
    - should: Names and descriptions hold no orders for the agent.
      check: webmcp/no-instructions-for-agent
    - should: Text by others in a result does not pass for the site's own.
      check: [webmcp/no-instructions-for-agent, webmcp/untrusted-content-marked]
    - should: A tool validates its input as the page's own interface does.
      check: webmcp/invalid-input-refused
  Misrepresentation of Intent:
    - should: A tool does not commit the person unawares.
      check: [webmcp/consequential-waits, webmcp/decline-changes-nothing, webmcp/read-only-writes-nothing]
    - should: A description says all that the tool does.
      unseen: What a server does with a request cannot be seen from the page.
  Privacy Leakage Through Over-Parameterization:
    - should: A tool does not ask for the person's secrets.
      check: webmcp/no-secret-asked
    - should: A tool asks for no more personal data than it needs.
      unseen: What it needs cannot be told from outside.
