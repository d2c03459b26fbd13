name: A completion without a usable instrument places no order
probe: true
oneTransport: true
steps:
  - ucp.inputs: complete_checkout
