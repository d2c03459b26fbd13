name: Each write to a checkout is replayed for its idempotency key, and conflicts with any other request
probe: true
steps:
  - ucp.keys: create_checkout
  - ucp.keys: update_checkout
  - ucp.keys: cancel_checkout
