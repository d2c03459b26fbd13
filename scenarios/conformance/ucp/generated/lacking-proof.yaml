name: A checkout whose claim is unproven is not ordered
probe: true
oneTransport: true
steps:
  - ucp.lacks: proof
