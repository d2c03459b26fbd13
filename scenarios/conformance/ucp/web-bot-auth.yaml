name: A signature for Web Bot Auth is accepted, unless it covers too little or its keyid is no thumbprint
probe: true
needs: [checkout, callback]
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - assistant.presents: { keys: plain-kid }
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: web-bot-auth
  - &refused
    checkout.call: create_checkout
    with: *basket
    signature: web-bot-auth-plain-kid
    deliberate: true
    expect: { $.code: signature_invalid }
  - { <<: *refused, signature: agent-uncovered }
  - { <<: *refused, signature: body-uncovered }
