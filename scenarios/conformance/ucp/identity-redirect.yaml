name: A redirect URI that is not the client's
needs: [dev.ucp.common.identity_linking]
steps:
  - identity.link: buyer-1
  - identity.link: buyer-1
    authorize: { redirect_uri: https://elsewhere.invalid/callback }
    deliberate: true
  - identity.link: buyer-1
    authorize: { redirect_uri: "${urls.assistant}/callback/elsewhere" }
    deliberate: true
