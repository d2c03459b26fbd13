name: The page, its tools and UCP say the same of a sample of products
probe: true
oneTransport: true
steps:
  - { audit: catalog, optional: true }
  - { audit: page, optional: true }
  - { audit: plain-page, optional: true }
  - { audit: checkouts, optional: true }
