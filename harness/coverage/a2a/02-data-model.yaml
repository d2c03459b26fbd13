page: Data model and bindings
sections:
  4.3.3 Push notifications:
    - must: A notification is one StreamResponse.
      check: a2a/response-schema
    - must: It carries the credentials of its configuration.
      check: a2a/push-authenticated
    - must: Each webhook is tried at least once.
      check: a2a/push-delivered
    - must: The client acknowledges with a 2xx status.
      check: a2a/push-acknowledged
    - must: The client makes sure that it expects the task.
      unseen: A client may acknowledge a notification and then drop it.
  4.6.3 Versions of extensions:
    - must: A breaking change to an extension gets a new URI.
      unseen: It takes the history of the extension, which no trace has.
    - must: An unsupported extension is not replaced by an earlier version of it.
      check: a2a/unknown-extension-ignored
    - should: An extension that the agent does not know is ignored.
      check: a2a/unknown-extension-ignored
    - should: The answer names the extensions that were activated.
      check: a2a/extension-confirmed
  5.1 Equivalence:
    - must: All bindings have the same operations.
      check: a2a/declared-capability-works
    - must: They give the same results, and refuse the same requests.
      check: a2a/bindings-equivalent
    - must: They take the same credentials.
      check: [a2a/bindings-equivalent, a2a/credentials-enforced]
  5.2 Declaration:
    - must: The card lists every binding that the agent has.
      unseen: An endpoint that no card names cannot be found.
  5.4 Error codes:
    - must: Each error of A2A has the code or status that its binding gives it.
      check: [a2a/error-status, a2a/unknown-task-not-found, a2a/ended-task-refuses]
  5.5 to 5.7 JSON:
    - must: Members are named in camelCase.
      check: a2a/member-names
    - must: An enum is written as its full name.
      check: [a2a/request-schema, a2a/response-schema]
    - must: A timestamp is ISO 8601 in UTC, with Z and no offset.
      check: a2a/timestamps-in-utc
    - must: A required member is there, and a required list is not empty.
      check: [a2a/card-schema, a2a/request-schema, a2a/response-schema]
  9 JSON-RPC:
    - must: Service parameters are HTTP headers.
      check: [a2a/version-sent, a2a/extension-header]
    - must: Requests and responses are JSON-RPC 2.0.
      check: [a2a/request-schema, a2a/response-schema, a2a/request-id-echoed, a2a/malformed-request-refused]
    - must: Each object in an error's data names its type.
      check: a2a/error-details
  10 gRPC:
    - must: Service parameters are metadata, and an error of A2A has an ErrorInfo.
  11 HTTP+JSON:
    - must: Service parameters are HTTP headers.
      check: [a2a/version-sent, a2a/extension-header]
    - must: GET and DELETE take their parameters in the URL, in camelCase and encoded.
      check: [a2a/request-schema, a2a/member-names]
    - must: Each detail of an error names its type.
      check: a2a/error-details
    - must: An error of A2A has an ErrorInfo with its reason and domain.
      check: a2a/error-details
  12 and 5.8 Custom bindings:
    - must: A custom binding maps all types, operations, errors and credentials, documents that, and changes its URI when it breaks.
      unseen: It binds the authors of a binding.
