name: A cart refuses what its schema forbids
probe: true
oneTransport: true
shares: 2
steps:
  - ucp.inputs: create_cart
  - ucp.inputs: update_cart
