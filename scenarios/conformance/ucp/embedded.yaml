name: An embedded checkout shakes hands with its host and starts, and is silent if the host refuses
probe: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - embedded.open: checkout
    refuse: true
  - embedded.open: checkout
    delegate: [payment.credential, payment.instruments_change, fulfillment.address_change, window.open]
    upgrade: true
