name: A completion with an empty credential places no order, and none names its own total
probe: true
oneTransport: true
steps:
  - ucp.payments: unusable
