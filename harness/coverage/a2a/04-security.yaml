page: Security
sections:
  7.1 and 13.4 Transport:
    - must: Production traffic is encrypted.
      check: a2a/interface-secure
  7.4 Authentication:
    - must: Every request is authenticated as the card says.
      check: a2a/credentials-enforced
  7.6 Authorization during a task:
    - must: An agent that needs authorization puts a task into AUTH_REQUIRED. This is seen only where a UCP profile gates the operation.
      check: a2a/sign-in-asked-for
    - must: The status then says what is needed.
      check: a2a/auth-required-explained
    - must: The credential comes out of band, unless something else was agreed.
      unseen: What was agreed is not in the traffic.
    - must: That state, and a credential got in it, authorize nothing by themselves.
      unseen: What they authorize is for the agent to define.
  13.1 Scope:
    - must: "Every method checks that the task is the caller's: reading, cancelling, subscribing and push configurations alike."
      check: a2a/task-isolated
    - must: A list holds only the caller's tasks, with or without a filter.
      check: a2a/task-isolated
    - must: That check comes before anything that could show that the task exists.
      check: a2a/task-isolated
  13.2 Push notifications:
    - must: The agent sends the configured credentials.
      check: a2a/push-authenticated
    - must: The client verifies them, and acknowledges with a 2xx status.
      check: a2a/push-acknowledged
    - should: The agent calls no private address.
      unseen: Finding out would take making the agent call one.
  13.3 Extended card:
    - must: It takes authentication, by a scheme of the public card.
      check: [a2a/extended-card-protected, a2a/security-schemes-defined]
    - must: Its content suits the permissions of the caller.
      unseen: Which permissions there are is the agent's own affair.
  13.4 and 14.1 Practice:
    - must: Content is validated against the schema.
      check: a2a/parameters-validated
    - must: Content is sanitized, and a file's URL is checked before it is fetched.
      unseen: Finding out would take an attack on the agent.
    - must: Credentials are kept secret and out of logs, and the law on data protection is kept.
      unseen: It happens inside the agent.
