name: The stock holds however a quantity is split
probe: true
oneTransport: true
steps:
  - ucp.split: ${shop.item}
