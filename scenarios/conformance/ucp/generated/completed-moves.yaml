name: Every operation on a completed checkout
probe: true
oneTransport: true
steps:
  - ucp.moves: completed checkout
