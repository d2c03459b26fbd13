name: Every operation on a new, a ready and a canceled checkout
probe: true
oneTransport: true
steps:
  - ucp.moves: new checkout
  - ucp.moves: ready checkout
  - ucp.moves: canceled checkout
