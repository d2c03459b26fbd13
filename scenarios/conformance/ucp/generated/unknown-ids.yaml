name: Every operation on a checkout, cart and order that do not exist
probe: true
oneTransport: true
steps:
  - ucp.moves: unknown checkout
  - { ucp.moves: unknown cart, optional: true }
  - { checkout.call: get_order, id: 00000000-0000-4000-8000-000000000000, expect: {}, optional: true }
