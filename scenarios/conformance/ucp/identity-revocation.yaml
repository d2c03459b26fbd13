name: A revoked refresh token is dead
needs: [dev.ucp.common.identity_linking]
steps:
  - identity.link: buyer-1
  - identity.refresh: buyer-1
    save: { revoked: $.refresh_token }
  - identity.unlink: buyer-1
  - identity.refresh: buyer-1
    token: { refresh_token: "${revoked}" }
    deliberate: true
