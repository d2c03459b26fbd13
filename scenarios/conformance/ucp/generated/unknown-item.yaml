name: An unknown item cannot be bought by any route
probe: true
oneTransport: true
steps:
  - ucp.unavailable: no-such-item
