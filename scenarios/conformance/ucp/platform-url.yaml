name: A platform that names no usable profile is refused
steps:
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - &refused
    checkout.call: create_checkout
    with: *basket
    headers: { UCP-Agent: null }
    deliberate: true
    expect: { $..code: invalid_profile_url }
  - <<: *refused
    headers: { UCP-Agent: 'profile="no URL"' }
  # It has no host, so a business that tries it anyway connects to nobody.
  - <<: *refused
    headers: { UCP-Agent: 'profile="urn:seamline:profile"' }
