name: Each write to a cart is replayed for its idempotency key, and conflicts with any other request
probe: true
oneTransport: true
steps:
  - ucp.keys: create_cart
  - ucp.keys: update_cart
  - ucp.keys: cancel_cart
