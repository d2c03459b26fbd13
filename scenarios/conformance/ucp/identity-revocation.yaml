name: A token serves its own platform alone, and is dead once revoked
probe: true
needs: [dev.ucp.common.identity_linking]
shop: { gates: [dev.ucp.shopping.checkout:manage, dev.ucp.shopping.order:read] }
oneTransport: true
steps:
  - identity.link: buyer-1
  - identity.refresh: buyer-1
    save: { revoked: $ }
  - { identity.call: gated, token: "${revoked.access_token}", optional: true }
  - &gated
    checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage"]
  # Our page is a platform too, with a sound profile of its own.
  - checkout.call: get_checkout
    headers: { UCP-Agent: 'profile="${urls.page}/profile.json"' }
    deliberate: true
    expectOfOurs: { $.id: { $absent: true } }
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage", shop.item, loopback]
  - checkout.call: cancel_checkout
    optional: true
    needs: ["gate:dev.ucp.shopping.checkout:manage", shop.item]
  - identity.unlink: buyer-1
  - identity.refresh: buyer-1
    token: { refresh_token: "${revoked.refresh_token}" }
    deliberate: true
  - { identity.call: gated, token: "${revoked.access_token}", deliberate: true, optional: true }
  - <<: *gated
    headers: { Authorization: "Bearer ${revoked.access_token}" }
    deliberate: true
    expectOfOurs: { $.id: { $absent: true } }
