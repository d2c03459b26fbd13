name: A new checkout refuses what its schema forbids, and keeps what it allows
probe: true
shares: 3
steps:
  - ucp.inputs: create_checkout
