name: A lookup refuses what its schema forbids
probe: true
oneTransport: true
steps:
  - ucp.inputs: lookup_catalog
  - ucp.inputs: get_product
