name: A sold-out item cannot be bought by any route
probe: true
oneTransport: true
steps:
  - ucp.unavailable: ${shop.outOfStockItem}
