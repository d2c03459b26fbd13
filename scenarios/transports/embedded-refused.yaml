name: The buyer closes the host's payment sheet, and the frame places no order
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: prepare_checkout
  - embedded.open: checkout
    delegate: [payment.credential]
  - embedded.press: Pay
    confirm: decline
    until: ec.payment.credential_request
  - checkout.call: get_checkout
    expect: { $.status: ready_for_complete }
