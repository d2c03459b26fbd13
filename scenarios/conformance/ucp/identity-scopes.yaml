name: A token with too few scopes is told all that it needs
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.order:read] }
steps:
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.checkout:manage]
    deliberate: true
    save: { narrow: $.access_token }
  - { identity.call: gated, token: "${narrow}", deliberate: true }
