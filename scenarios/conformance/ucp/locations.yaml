name: A business that lists its stores can be asked for them
probe: true
needs: [dev.ucp.common.location.search, profile]
oneTransport: true
steps:
  - ucp.locations: { query: store, context: { address_country: "${shop.address.address_country}" } }
