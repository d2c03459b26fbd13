name: A redirect URI that is not the client's, and one on another port
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  - identity.link: buyer-1
  - identity.link: buyer-1
    authorize: { redirect_uri: https://elsewhere.invalid/callback }
    deliberate: true
  - identity.link: buyer-1
    authorize: { redirect_uri: "${urls.assistant}/callback/elsewhere" }
    deliberate: true
  - identity.link: buyer-1
    port: 1024
    deliberate: true
