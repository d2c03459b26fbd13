name: An update that its schema forbids is refused, and changes nothing
probe: true
steps:
  - ucp.inputs: update_checkout
