name: A new checkout refuses what its schema forbids, and keeps what it allows
probe: true
steps:
  - ucp.inputs: create_checkout
