name: Gated operations without a token, with an unsigned one, and with one that lacks the scope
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
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.order:read]
    deliberate: true
    optional: true
    save: { narrow: $.access_token }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { authorization: "Bearer ${narrow}" }
    deliberate: true
    expect: {}
    optional: true
    needs: [shop.buyers.buyer-1.password]
