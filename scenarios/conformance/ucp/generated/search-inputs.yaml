name: A search refuses what its schema forbids
probe: true
oneTransport: true
steps:
  - ucp.inputs: search_catalog
