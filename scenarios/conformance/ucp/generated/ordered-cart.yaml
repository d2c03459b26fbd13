name: An order stays as it is, whatever becomes of its cart
probe: true
oneTransport: true
steps:
  - ucp.moves: ordered cart
