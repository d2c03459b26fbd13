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
  - assistant.presents: { keys: other-curve }
  - { <<: *refused, signature: sound }
