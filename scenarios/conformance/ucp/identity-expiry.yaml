name: A code and a token expire
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
oneTransport: true
steps:
  - { identity.link: buyer-1, deliberate: true, save: { token: $.access_token } }
  - { identity.link: buyer-1, wait: 2d, deliberate: true }
  - { identity.call: gated, token: "${token}", deliberate: true, optional: true }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { authorization: "Bearer ${token}" }
    deliberate: true
    expect: {}
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage"]
