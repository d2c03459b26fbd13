page: Operations
sections:
  3.1.1 Send Message:
    - must: A message is answered with a task or with a message.
      check: a2a/response-schema
    - must: A task that has ended takes no further message.
      check: a2a/ended-task-refuses
    - must: A part in a media type that the agent does not take gives ContentTypeNotSupported.
      check: a2a/media-type-refused
  3.1.2 Send Streaming Message:
    - must: The answer is a stream of events.
      check: a2a/content-type
    - must: A stream that answers with a message holds that one message, and closes.
      check: a2a/stream-closes
    - must: Any other stream starts with the task, and goes on with updates of it.
      check: [a2a/stream-opens-with-task, a2a/stream-of-one-task]
    - must: The stream closes when the task ends.
      check: a2a/stream-closes
    - must: Progress is reported at once.
      unseen: Only the agent knows when it made progress.
  3.1.4 List Tasks:
    - must: Artifacts are left out, member and all, unless they are asked for.
      check: a2a/list-filtered
    - must: Every page has a nextPageToken.
      check: a2a/list-paged
    - must: On the last page it is empty.
    - must: Pages are reached by a cursor.
      check: a2a/list-complete
    - must: Only tasks that the caller may see are listed.
      check: a2a/task-isolated
    - must: The task with the latest status comes first.
      check: a2a/list-ordered
  3.1.5 Cancel Task:
    - must: A task that has ended cannot be canceled.
      check: [a2a/ended-task-refuses, a2a/terminal-state-final]
  3.1.6 Subscribe to Task:
    - must: The first event is the task as it is now.
      check: a2a/stream-opens-with-task
    - must: The stream closes when the task ends.
      check: a2a/stream-closes
    - must: A task that has ended takes no subscription.
      check: a2a/ended-task-refuses
  3.1.7 to 3.1.10 Push configurations:
    - must: A new configuration makes the agent call its webhook.
      check: a2a/push-delivered
    - must: A configuration lasts until it is deleted or its task ends, and can be read.
      check: a2a/push-config-kept
    - must: Reading fails for a configuration that is gone, or that is someone else's.
      check: [a2a/push-config-kept, a2a/task-isolated]
    - must: The list has every configuration of the task.
      check: a2a/push-config-kept
    - must: A deleted configuration is gone for good, and its webhook hears no more.
      check: [a2a/push-config-kept, a2a/push-stops]
    - must: Deleting twice is like deleting once.
      check: a2a/push-delete-repeatable
  3.1.11 Get Extended Agent Card:
    - must: The client authenticates by a scheme of the public card.
      check: a2a/extended-card-protected
  3.2.2 Configuration:
    - must: By default a message is answered only once its task has ended or is interrupted.
      check: a2a/send-waits
    - must: With returnImmediately the answer does not wait for the work.
      unseen: A trace cannot tell work that was quick from an answer that waited for it.
  3.2.4 History:
    - must: No more messages come than historyLength allows.
      check: a2a/history-length
  3.2.6 Service parameters:
    - must: Each binding says how service parameters travel.
      unseen: It binds the authors of a binding.
  3.3.2 Errors:
    - must: A request with a missing or bad credential is refused.
      check: [a2a/credentials-enforced, a2a/bad-token-refused, a2a/extended-card-protected]
    - must: A caller who lacks a permission gets an authorization error.
      unseen: Which permissions there are is the agent's own affair.
    - must: Nothing shows that a resource exists to a caller who may not have it.
      check: a2a/task-isolated
    - must: Input is validated before it is acted on.
      check: [a2a/parameters-validated, a2a/malformed-request-refused]
    - must: What does not exist, or is not the caller's, is not found.
      check: [a2a/unknown-task-not-found, a2a/task-isolated]
    - must: An error has a code and a message, in the form of its binding.
      check: [a2a/response-schema, a2a/error-details]
    - must: Each detail of an error names its type.
      check: a2a/error-details
  3.3.4 Capabilities:
    - must: Without declared push notifications, their methods give PushNotificationNotSupported.
      check: a2a/undeclared-capability-refused
    - must: Without declared streaming, both streaming methods give UnsupportedOperation.
      check: a2a/undeclared-capability-refused
    - must: Without a declared extended card, asking for it gives UnsupportedOperation.
      check: a2a/undeclared-capability-refused
    - must: An extended card that is declared and missing gives ExtendedAgentCardNotConfigured.
      check: a2a/declared-capability-works
    - must: A client that does not request a required extension gets ExtensionSupportRequired.
      check: a2a/required-extension-enforced
  3.4 Contexts and tasks:
    - must: A context that the agent starts is named in its answer.
      unseen: An agent need not start a context, so an answer without one shows nothing.
    - must: A client's context is kept or refused, and never replaced.
      check: a2a/context-kept
    - must: Each new task gets an id of its own, which is in the answer.
      check: [a2a/task-id-kept, a2a/response-schema]
    - must: A message may name only a task that exists. Any other gives TaskNotFound.
      check: a2a/unknown-task-not-found
    - must: A message that names only a task is in that task's context.
      check: a2a/context-kept
    - must: A message whose task and context do not belong together is refused.
      check: a2a/context-mismatch-refused
  3.5.2 Delivery of events:
    - must: Events arrive in the order in which they were made.
      check: a2a/stream-ordered
    - must: Every open stream of a task gets every event, in one order.
      check: a2a/subscribers-agree
    - must: Closing one stream leaves the others as they are.
      check: [a2a/stream-closes, a2a/subscribers-agree]
  3.6 Versions:
    - must: A patch number plays no part in choosing the version.
      check: a2a/patch-version-ignored
    - must: A client of 1.0 sends its version with every request.
      check: a2a/version-sent
    - must: A request is served as the version that it asks for.
      check: a2a/response-schema
    - must: A version that the interface lacks gives VersionNotSupported.
      check: a2a/unknown-version-refused
    - must: No version means 0.3.
      check: a2a/absent-version-is-legacy
    - must: A library helps its users to manage versions.
      unseen: It is about a library's API, and not about traffic.
  3.7 Messages and artifacts:
    - must: Nobody relies on messages, or on the history, for what must not be lost.
      unseen: What a client relies on does not show in its requests.
