name: In 2026-08-25 the assistant rejects an extension whose schema is not on its domain, unfetched
assistant: { release: "2026-08-25" }
needs: [mock]
shop: { extras: [actions] }
faults: [extension-of-other-domain]
findings: [{ check: ucp/namespace-bound, culprit: checkout }]
steps:
  - ucp.extensions: fetch
