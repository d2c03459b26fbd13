name: An update that its schema forbids is refused, and changes nothing
probe: true
shares: 2
steps:
  - ucp.inputs: update_checkout
