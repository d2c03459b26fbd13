name: A refresh token serves its own client alone
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  - identity.link: buyer-1
  - { identity.unlink: buyer-1, token: &other { client_id: https://platform.invalid/profile.json }, deliberate: true }
  - identity.refresh: buyer-1
  - { identity.unlink: buyer-1, token: { token: null }, deliberate: true }
  - { identity.refresh: buyer-1, token: *other, deliberate: true }
