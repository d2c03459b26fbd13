name: A code is bound to its verifier, redirect URI and client
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  # The refusals that follow show nothing unless a sound link works.
  - identity.link: buyer-1
  - identity.link: buyer-1
    token: { code_verifier: not-the-verifier-that-the-challenge-was-made-from }
    deliberate: true
  - identity.link: buyer-1
    token: { code_verifier: null }
    deliberate: true
  - identity.link: buyer-1
    token: { redirect_uri: https://elsewhere.invalid/callback }
    deliberate: true
  - identity.link: buyer-1
    token: { client_id: null }
    deliberate: true
  - identity.link: buyer-1
    authorize: { code_challenge: null, code_challenge_method: null }
    deliberate: true
  - identity.link: buyer-1
    authorize: { code_challenge_method: plain }
    deliberate: true
  - identity.link: buyer-1
    token: { client_id: https://platform.invalid/profile.json }
    deliberate: true
  - identity.link: buyer-1
    token: { grant_type: no_such_grant }
    deliberate: true
  - identity.link: buyer-1
    token: { code: no-such-code }
    deliberate: true
  - { identity.link: buyer-1, twice: true, deliberate: true }
