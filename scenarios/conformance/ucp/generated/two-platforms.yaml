name: A second platform gets nothing of the first one's
probe: true
oneTransport: true
steps:
  - ucp.stranger: platform
