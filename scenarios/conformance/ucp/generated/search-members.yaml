name: Each member of a search is validated
probe: true
oneTransport: true
steps:
  - { ucp.members: search_catalog, most: 8 }
