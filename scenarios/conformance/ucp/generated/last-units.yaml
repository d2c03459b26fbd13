name: The last units of an item are not sold twice
probe: true
oneTransport: true
steps:
  - ucp.oversell: true
