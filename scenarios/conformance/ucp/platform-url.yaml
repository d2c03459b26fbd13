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
  # With no profile there is no key, which is no reason to let a signature pass.
  - <<: *refused
    headers: { UCP-Agent: null, Signature-Input: 'sig1=("@method");keyid="unknown"', Signature: "sig1=:AAAA:" }
  # No host can have a name under .invalid (RFC 6761), so a business that tries it anyway connects to nobody.
  - <<: *refused
    headers: { UCP-Agent: 'profile="http://platform.invalid/profile.json"' }
