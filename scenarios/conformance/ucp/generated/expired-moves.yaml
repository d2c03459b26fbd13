name: Every operation on an expired checkout and cart
probe: true
oneTransport: true
steps:
  - ucp.moves: expired checkout
  - { ucp.moves: expired cart, optional: true }
