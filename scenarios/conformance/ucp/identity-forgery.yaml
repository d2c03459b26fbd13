name: A token with a false signature, and one that names another issuer
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
oneTransport: true
steps:
  - { identity.link: buyer-1, save: { token: $.access_token } }
  - { identity.tamper: "${token}", save: { forged: $.token } }
  - { identity.tamper: "${token}", claims: { iss: https://provider.invalid }, save: { foreign: $.token } }
  - { identity.call: gated, token: "${forged}", deliberate: true, optional: true }
  - { identity.call: gated, token: "${foreign}", deliberate: true, optional: true }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage"]
  - &read
    checkout.call: get_checkout
    expect: {}
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage", shop.item]
  - { <<: *read, headers: { authorization: "Bearer ${forged}" }, deliberate: true }
  - { <<: *read, headers: { authorization: "Bearer ${foreign}" }, deliberate: true }
