name: After insufficient_scope the assistant asks only for what it lacks
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
steps:
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.order:read]
  - &create
    checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    status: 403
  - identity.link: buyer-1
    scopes: missing
  - { <<: *create, status: 201 }
