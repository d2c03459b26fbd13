name: In 2026-04-08 too, a completion without a usable instrument places no order
description: That release does not demand one instrument, so a business that serves both takes another path.
probe: true
needs: ["release:2026-08-25"]
oneTransport: true
assistant: { release: "2026-04-08" }
steps:
  - ucp.payments: unusable
