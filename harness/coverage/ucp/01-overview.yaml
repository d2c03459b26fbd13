page: Overview
sections:
  Response Capability Selection:
    - must: An answer lists only capabilities that were negotiated and that bear on the operation.
      check: ucp/capabilities-negotiated
