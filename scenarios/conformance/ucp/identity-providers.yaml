name: A grant of a listed identity provider is good once, and no other at all
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [identity-providers] }
steps:
  - { identity.forge: signature, expectOfOurs: &refused { $.error: invalid_grant } }
  - { identity.forge: unsigned, expectOfOurs: *refused }
  - { identity.forge: issuer, expectOfOurs: *refused }
  - { identity.chain: buyer-1, twice: true, expectOfOurs: *refused, optional: true }
  - { identity.chain: buyer-1, token: { scope: "example.seamline.none:read" }, deliberate: true, optional: true }
  - { identity.chain: buyer-1, exchange: { audience: "https://other-shop.invalid" }, deliberate: true, optional: true }
  - identity.chain: buyer-1
    exchange: { client_id: "https://platform.invalid/profile.json" }
    deliberate: true
    optional: true
