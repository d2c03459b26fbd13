name: The limits that the config states hold, however a request is split
probe: true
needs: [shop.limits, checkout]
oneTransport: true
steps:
  - { ucp.exceed: quantity, optional: true }
  - { ucp.exceed: lines, optional: true }
  - { ucp.exceed: lookupIds, optional: true }
