name: The MCP binding lists its tools, and tells outcomes from errors
probe: true
transport: mcp
needs: [mcp]
steps:
  - mcp.send: tools/list
    expect: { $.error: { $absent: true } }
  - checkout.call: get_checkout
    id: no-such-checkout
    expectOfOurs: { $.ucp.status: error }
  - &refused
    checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    headers: { UCP-Agent: 'profile="not a url"' }
    deliberate: true
    expectOfOurs: { $..code: invalid_profile_url }
  - <<: *refused
    headers: { UCP-Agent: null }
  - checkout.call: create_checkout
    with: *basket
    signature: unknown-key
    deliberate: true
    expectOfOurs: { $..code: key_not_found }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: no-such-item }, quantity: 1 }] }
    expectOfOurs: { "$.messages[*].code": item_unavailable }
  - checkout.call: create_checkout
    with: *basket
    # {"alg":"none"}.{"sub":"buyer-1"}.
    headers: { Authorization: Bearer eyJhbGciOiJub25lIn0.eyJzdWIiOiJidXllci0xIn0. }
    deliberate: true
    expect: {}
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage"]
  # The rest is for the faults of this probe. Another's business gets these calls from `lifecycle`.
  - { checkout.call: create_checkout, with: *basket, optional: true, needs: [mock] }
  - { checkout.call: update_checkout, with: { buyer: "${shop.buyer}" }, optional: true, needs: [mock] }
  - { checkout.call: cancel_checkout, optional: true, needs: [mock] }
