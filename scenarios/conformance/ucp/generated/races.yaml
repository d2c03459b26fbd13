name: Simultaneous requests with one key make one checkout or cart
probe: true
steps:
  - ucp.race: create_checkout
  - { ucp.race: create_cart, optional: true }
