name: An update or a cancellation that races with a completion leaves one outcome
probe: true
oneTransport: true
steps:
  - ucp.race: update_checkout
  - ucp.race: cancel_checkout
