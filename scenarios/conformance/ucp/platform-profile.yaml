name: The business serves only a platform whose profile it can use
probe: true
oneTransport: true
steps:
  # The faults of this probe copy this answer. No check needs it.
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    optional: true
    needs: [mock]
  - assistant.presents: { flaw: missing }
  - &refused
    checkout.call: create_checkout
    with: *basket
    deliberate: true
    expectOfOurs: { $..code: profile_unreachable }
  - assistant.presents: { flaw: redirect }
  - *refused
  - assistant.presents: { flaw: not-json }
  - &malformed
    <<: *refused
    expectOfOurs: { $..code: profile_malformed }
  - assistant.presents: { flaw: invalid }
  - *malformed
  # A business that has let the profile pass would refuse a signed request all the same, for want of a key.
  - { <<: *malformed, signature: none }
