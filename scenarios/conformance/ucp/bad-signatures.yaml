name: Requests whose signatures are bad
needs: [checkout, callback]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: sound
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: unknown-key
    deliberate: true
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: body-changed
    deliberate: true
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: forged
    deliberate: true
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    signature: der
    deliberate: true
    expect: {}
