name: Requests whose signatures are bad
probe: true
needs: [checkout, callback]
oneTransport: true
steps:
  # The sound signature is by the older of two keys, as it is during a rotation.
  - assistant.presents: { keys: rotating }
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: sound
  - &refused
    checkout.call: create_checkout
    with: *basket
    signature: unknown-key
    deliberate: true
    expect: {}
  - { <<: *refused, signature: body-changed }
  - { <<: *refused, signature: forged }
  - { <<: *refused, signature: der }
  - { <<: *refused, signature: sound, headers: { Signature: null } }
  - { <<: *refused, signature: sound, headers: { Signature: "sig1=not base64" } }
  - { <<: *refused, signature: sound, headers: { Signature-Input: "not a dictionary" } }
  - { <<: *refused, signature: sound, headers: { Content-Digest: null } }
  # A business that serves this may also take an unreadable signature for none.
  - { <<: *refused, signature: none }
  - assistant.presents: { keys: other-curve }
  - { <<: *refused, signature: sound }
  - assistant.presents: { keys: ed25519 }
  - { <<: *refused, signature: sound }
