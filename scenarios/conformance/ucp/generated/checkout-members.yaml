name: Each member of a request for a checkout is validated
probe: true
oneTransport: true
steps:
  - ucp.members: create_checkout
  - ucp.members: update_checkout
