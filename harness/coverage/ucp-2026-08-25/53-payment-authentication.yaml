page: Payment authentication
musts: 24
sections:
  Runtime Shape:
    - must: The business emits these Actions only where the extension was negotiated.
      check: [ucp/authentication-action-valid, ucp/action-type-negotiated]
    - must: An Action names an instrument of its checkout, and is dropped once that instrument is gone.
      times: 2
      check: [ucp/authentication-action-valid, ucp/response-schema]
    - should: An instrument has one such Action outstanding at a time.
      check: ucp/authentication-action-valid
    - must: The platform loads no Action whose instrument is not exactly one of the checkout's, or whose handler the checkout does not list. Here and on the next two pages, a load is a request for the Action's very URL, other than HEAD or OPTIONS, and is held against the last answer that listed the Action.
      check: ucp/authentication-surface-loaded-safely
  Checkout Lifecycle:
    - must: If an Action blocks the completion of an incomplete or ready checkout, the answer has that as incomplete, with a recoverable error whose path selects one Action. It counts as blocked if its only error has a path into actions, or if it is incomplete, lists an Action and has no error.
      check: ucp/blocking-action-named
    - must: While its last answer says that the checkout is complete_in_progress, the platform sends no update or completion under a new idempotency key.
      check: ucp/completion-awaited
    - must: The platform loads an Action's URL once under one id. A later request counts as the surface's own if it is no GET, or has a Referer of that origin.
      times: 2
      check: ucp/authentication-surface-loaded-safely
    - must: An Action's id does not come back once it was gone, nor get another URL.
      check: [ucp/authentication-action-valid, ucp/action-ids-stable]
    - must: A checkout that is ready, completed or canceled lists no Action.
      check: ucp/actions-only-while-pending
    - must: In any other state, the business removes or replaces the Action once the provider has decided.
      unseen: The provider tells its outcome to the business alone. The surface's action.done does not mean that it has.
  Surface Rendering and Notifications:
    - must: The platform declines a URL outside the origins that the handler allows.
      unseen: Those origins stand in the prose of the handler's specification, and in no message.
    - must: The platform listens before it navigates, offers a native surface the named bridge, validates the source, origin, id and version of each message, and tolerates unknown error codes.
      times: 5
      unseen: These messages pass inside the platform's own browser or app, and cross no network.
    - must: A surface that Seamline frames opens with an action.ready request that has the Action's id and the extension's version.
      times: 2
      check: ucp/authentication-surface-handshake
    - must: That surface sends no action.done or action.error before the request has been answered.
      check: ucp/authentication-surface-handshake
  Security and Data Handling:
    - must: An Action's URL is absolute and HTTPS, without userinfo. The platform does not load one that is plain HTTP or has userinfo. Plain HTTP passes on loopback.
      check: [ucp/authentication-action-valid, ucp/response-schema, ucp/authentication-surface-loaded-safely]
    - must: A web platform sandboxes the frame, keeps it to the allowed origins, grants it only what it needs, logs no session URL, and takes its notifications as advice.
      times: 2
      unseen: These are settings of the platform's own page and logs, which no UCP message shows.
    - must: A handler documents where it departs from the shared sandbox.
      unseen: It binds the author of a document, and no running party.
