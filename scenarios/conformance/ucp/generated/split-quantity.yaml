name: The stock holds however a quantity is split, and by each route
probe: true
oneTransport: true
steps:
  - ucp.split: ${shop.item}
  - { ucp.split: "${shop.otherItem}", optional: true }
