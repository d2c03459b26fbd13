name: The authorization server's metadata
needs: [dev.ucp.common.identity_linking]
steps:
  # What the metadata has to promise depends on the release.
  - discover: profile
  - identity.discover: metadata
