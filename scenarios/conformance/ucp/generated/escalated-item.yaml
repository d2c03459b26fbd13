name: An item that needs the buyer cannot be bought without them by any route
probe: true
oneTransport: true
steps:
  - ucp.unavailable: ${shop.escalatedItem}
