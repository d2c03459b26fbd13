name: A token is described to no caller that only states a name
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  - { identity.link: buyer-1, save: { token: $.access_token } }
  - identity.introspect: ${token}
  - identity.link: buyer-1
    token: { resource: https://other-shop.invalid }
    deliberate: true
    save: { elsewhere: $.access_token }
  - identity.introspect: ${elsewhere}
