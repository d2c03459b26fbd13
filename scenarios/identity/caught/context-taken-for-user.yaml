name: A contextId is taken for the user
journey: identity/other-buyers-context
faults: [context-taken-for-user]
findings:
  - { check: handoff/buyer-from-credential, culprit: agent }
  - { check: a2a/task-isolated, culprit: agent }
