name: Gated operations without a token, and with an unsigned one
probe: true
needs: [dev.ucp.common.identity_linking, dev.ucp.shopping.checkout, "gate:dev.ucp.shopping.checkout:manage"]
shop: { gates: [dev.ucp.shopping.checkout:manage] }
oneTransport: true
steps:
  - identity.discover: metadata
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    deliberate: true
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    # {"alg":"none"}.{"sub":"buyer-1"}.
    headers: { authorization: Bearer eyJhbGciOiJub25lIn0.eyJzdWIiOiJidXllci0xIn0. }
    deliberate: true
    expect: {}
