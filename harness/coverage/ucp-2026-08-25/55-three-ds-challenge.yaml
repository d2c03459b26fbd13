page: 3DS challenge
musts: 10
sections:
  Runtime Shape:
    - must: HEAD and OPTIONS aside, the platform first asks for the URL with a GET, and not with a POST of its own. The checkout in its later updates and completions has no member named AReq, ARes, CReq, CRes, RReq, RRes or transStatus.
      check: [ucp/authentication-surface-loaded-safely, ucp/authentication-action-valid]
  Platform Behavior:
    - must: The platform loads no Action's URL that is plain HTTP outside loopback, has userinfo, or is for an instrument or handler that the last answer with that Action lacks.
      check: ucp/authentication-surface-loaded-safely
    - must: It shows the surface under the shared contract, isolated and in front of the checkout, answers its handshake, and closes it at the end or at its deadline.
      times: 2
      unseen: It happens inside the platform's own browser or app.
    - must: It infers no outcome from the frame, and ignores params of a notification that it does not know.
      times: 2
      unseen: What it concludes from a frame stays inside the platform.
  Embedded Notifications:
    - must: If the trace's last view of the checkout is not canceled and has dropped the Action, a surface that Seamline frames has sent action.done with the Action's id, or else action.error, by the end of the trace.
      check: ucp/authentication-surface-handshake
  Deadline and Fallback:
    - must: The checkout's expiry leaves room for the handler's window.
      unseen: That window stands in the prose of the handler's specification, and in no message.
    - must: The platform does not GET the same Action's very URL again, other than from a page of that origin.
      check: ucp/authentication-surface-loaded-safely
  Security:
    - must: The handler's trust policy allows the first origin and those of redirects.
      unseen: That policy stands in the prose of the handler's specification, and in no message.
