name: Requests that OAuth forbids
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  - { identity.link: buyer-1, authorize: { response_type: no_such_type }, deliberate: true }
  - { identity.link: buyer-1, authorize: { code_challenge: null }, deliberate: true }
  - { identity.link: buyer-1, authorize: { scope: "dev.ucp.shopping.checkout:no_such_scope" }, deliberate: true }
  - { identity.link: buyer-1, authorize: { resource: no-absolute-uri }, deliberate: true }
  - { identity.link: buyer-1, authorize: { redirect_uri: "http://127.0.0.1:99999/callback" }, deliberate: true }
  - identity.link: buyer-1
    authorize: { client_id: http://platform.invalid/profile.json, redirect_uri: http://platform.invalid/callback }
    deliberate: true
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.checkout:manage]
    deliberate: true
    save: { narrow: $.refresh_token }
  - identity.refresh: buyer-1
    token: { refresh_token: "${narrow}", scope: "dev.ucp.shopping.checkout:manage dev.ucp.shopping.order:read" }
    deliberate: true
