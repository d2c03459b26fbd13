name: Every operation on a new and a canceled cart
probe: true
oneTransport: true
steps:
  - ucp.moves: new cart
  - ucp.moves: canceled cart
