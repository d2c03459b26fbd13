name: The authorization server's metadata, and the challenges that lead to it
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.order:read] }
steps:
  # What the metadata has to promise depends on the release.
  - discover: profile
  - identity.discover: metadata
  - { identity.call: gated, deliberate: true, optional: true }
  # {"alg":"none"}.{"sub":"buyer-1"}.
  - { identity.call: gated, token: eyJhbGciOiJub25lIn0.eyJzdWIiOiJidXllci0xIn0., deliberate: true, optional: true }
