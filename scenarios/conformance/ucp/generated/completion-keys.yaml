name: A completion is replayed for its idempotency key, and conflicts with any other request
probe: true
oneTransport: true
steps:
  - ucp.keys: complete_checkout
