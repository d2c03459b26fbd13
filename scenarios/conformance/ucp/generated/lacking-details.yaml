name: A checkout without its items or a required detail is not ordered
probe: true
oneTransport: true
steps:
  - ucp.lacks: details
