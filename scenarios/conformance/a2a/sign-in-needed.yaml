name: A task asks for a token, or for more scopes, where the business wants them
probe: true
needs: [checkout, "gate:dev.ucp.shopping.checkout:manage"]
shop: { gates: ["dev.ucp.shopping.checkout:manage"] }
steps:
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.order:read]
    deliberate: true
    optional: true
    save: { narrow: $.access_token }
  - agent.send: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { authorization: "Bearer ${narrow}" }
    deliberate: true
    expect: {}
    optional: true
    needs: [shop.buyers.buyer-1.password]
  - { agent.send: create_checkout, with: *basket, deliberate: true, expect: {} }
  - a2a.tasks: close
