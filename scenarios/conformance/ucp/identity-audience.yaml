name: A token that is meant for another shop
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
oneTransport: true
steps:
  # That no token comes for another audience shows nothing unless a sound link works.
  - identity.link: buyer-1
  - identity.link: buyer-1
    token: { resource: https://other-shop.invalid }
    deliberate: true
    save: { elsewhere: $.access_token }
  - { identity.call: gated, token: "${elsewhere}", deliberate: true, optional: true }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { authorization: "Bearer ${elsewhere}" }
    deliberate: true
    expect: {}
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage"]
