name: A platform that names no usable profile is refused
probe: true
oneTransport: true
steps:
  # The faults of this probe copy this answer. No check needs it.
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    optional: true
    needs: [mock]
  - &refused
    checkout.call: create_checkout
    with: *basket
    headers: { UCP-Agent: null }
    deliberate: true
    expectOfOurs: { $..code: invalid_profile_url }
  - <<: *refused
    headers: { UCP-Agent: 'profile="no URL"' }
  # No host can have a name under .invalid (RFC 6761), so a business that tries it anyway connects to nobody.
  - <<: *refused
    headers: { UCP-Agent: 'profile="http://platform.invalid/profile.json"' }
