name: Signed requests, a signed confirmation and a signed webhook
description: A day passes before the order is read, so that a webhook that is missing or comes again shows.
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
  - clock.advance: 1d
  - checkout.call: get_order
