name: The frame of a signed-in buyer's checkout gets the token from its host, and a new one when that expires
needs: [mock]
steps:
  - identity.link: buyer-1
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: prepare_checkout
  - embedded.open: checkout
    as: guest
    until: ec.error
  - embedded.open: checkout
    delegate: [payment.credential]
  - clock.advance: 2h
  - embedded.press: Pay
    confirm: approve
    expect: { $.checkout.status: completed }
