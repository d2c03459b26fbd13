name: Simultaneous completions place one order
probe: true
oneTransport: true
steps:
  - ucp.race: complete_checkout
