name: Every operation on a ready and a canceled checkout
probe: true
oneTransport: true
steps:
  - ucp.moves: ready checkout
  - ucp.moves: canceled checkout
