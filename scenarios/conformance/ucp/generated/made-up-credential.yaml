name: A made-up key or token is refused
probe: true
oneTransport: true
steps:
  - ucp.credentials: made-up
