name: No code without the buyer's password and consent
probe: true
needs: [dev.ucp.common.identity_linking]
steps:
  - { identity.link: buyer-1, wrong: username, deliberate: true }
  - { identity.link: buyer-1, wrong: hidden, deliberate: true }
  - { identity.link: buyer-1, skips: true, deliberate: true }
  - { identity.link: buyer-1, wrong: password, deliberate: true }
  - { identity.link: buyer-1, confirm: decline, deliberate: true }
  # A sound sign-in sets back the server's count of wrong passwords.
  - identity.link: buyer-1
  - { identity.link: buyer-1, wrong: secret, deliberate: true }
