name: Each member of a completion is validated, also where its card would pay
probe: true
oneTransport: true
steps:
  - ucp.members: complete_checkout
