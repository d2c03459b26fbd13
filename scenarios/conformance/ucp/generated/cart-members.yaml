name: Each member of a request for a cart is validated
probe: true
oneTransport: true
steps:
  - { ucp.members: create_cart, most: 8 }
  - { ucp.members: update_cart, most: 8 }
