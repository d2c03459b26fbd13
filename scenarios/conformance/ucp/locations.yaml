name: A business that lists its stores returns those that meet a request, and no others
probe: true
needs: [dev.ucp.common.location.search]
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [locations] }
steps:
  - ucp.locations: { query: store, context: { address_country: "${shop.address.address_country}" } }
  - ucp.location_criteria: all
  - assistant.presents: { without: [dev.ucp.common.location.search] }
  - ucp.locations: {}
    expectOfOurs: { "$.search.messages[*].code": capabilities_incompatible }
