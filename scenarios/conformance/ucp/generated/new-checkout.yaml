name: Every operation on a new checkout
probe: true
oneTransport: true
steps:
  - ucp.moves: new checkout
