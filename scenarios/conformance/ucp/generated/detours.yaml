name: A checkout costs the same by whichever updates it was reached
probe: true
oneTransport: true
steps:
  - ucp.detours: checkout
