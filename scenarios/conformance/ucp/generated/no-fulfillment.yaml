name: Goods that are shipped are not sold to a platform that can give no address
probe: true
oneTransport: true
steps:
  - ucp.lacks: capability
