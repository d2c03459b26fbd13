name: A checkout without a usable address and option is not ordered
probe: true
oneTransport: true
steps:
  - ucp.lacks: delivery
