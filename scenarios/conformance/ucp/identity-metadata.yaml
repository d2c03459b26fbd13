name: The authorization server's metadata
needs: [dev.ucp.common.identity_linking]
steps:
  - identity.discover: metadata
