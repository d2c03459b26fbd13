name: Methods of fulfillment that name what does not exist, split a basket or leave a line out
probe: true
oneTransport: true
steps:
  - ucp.lacks: methods
