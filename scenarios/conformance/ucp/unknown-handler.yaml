name: An instrument for a handler that was not offered is not charged
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    with:
      payment:
        instruments:
          - id: unknown
            handler_id: no_such_handler
            type: "${shop.payment.approved.type}"
            credential: "${shop.payment.approved.credential}"
    expectOfOurs: { $.order: { $absent: true } }
