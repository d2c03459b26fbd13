page: Device data collection
musts: 11
sections:
  Blocking Action:
    - must: The business waits for a collection that it asks for, so a checkout that lists one is neither ready nor completed.
      check: ucp/actions-only-while-pending
  Platform Behavior:
    - must: The platform loads no Action's URL that is plain HTTP outside loopback, has userinfo, or is for an instrument or handler that the last answer with that Action lacks.
      check: ucp/authentication-surface-loaded-safely
    - must: It mounts the surface under the shared contract, isolated and hidden, answers its handshake, and unmounts it at the end.
      times: 2
      unseen: It happens inside the platform's own browser or app.
  Embedded Notifications:
    - must: If the trace's last view of the checkout is not canceled and has dropped the Action, a surface that Seamline frames has sent action.done with the Action's id, or else action.error, by the end of the trace.
      check: ucp/authentication-surface-handshake
  Deadline and Fallback:
    - must: The platform does not take the provider's five seconds from the frame's load event, and unmounts a surface that is silent past its own deadline.
      times: 2
      unseen: Its timers and frames show in no message, and the deadline is its own or the handler's choice.
    - must: It does not GET the same Action's very URL again, other than from a page of that origin.
      check: ucp/authentication-surface-loaded-safely
  Security:
    - must: The handler's trust policy allows the first origin and those of redirects.
      unseen: That policy stands in the prose of the handler's specification, and in no message.
    - must: The first GET of the Action's URL has no Authorization or X-API-Key of the platform's.
      check: ucp/authentication-surface-loaded-safely
    - must: The surface has no access to the platform's storage.
      times: 0
      unseen: It is a setting of the platform's own frame.
    - must: A checkout that has or had such an Action, and the notifications of a surface that Seamline frames, hold no member named threeDSMethodData, threeDSCompInd, threeDSServerTransID, transStatus, deviceData, deviceFingerprint, browserScreenWidth, AReq, ARes, CReq, CRes, RReq or RRes.
      check: [ucp/authentication-action-valid, ucp/authentication-surface-handshake]
    - must: They hold no such data under another name.
      times: 0
      unseen: A provider's payload is opaque, and cannot be told from a handler's own members.
