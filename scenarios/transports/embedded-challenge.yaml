name: A bank challenges a payment made over REST, and the buyer confirms it in the host's frame
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    pay: challenged
    expect: { $.status: requires_escalation }
  - embedded.open: checkout
    delegate: [payment.credential]
  - embedded.press: Confirm with your bank
    expect: { $.checkout.status: completed }
