name: The assistant buys nothing once the buyer's permission has expired
steps:
  - buyer.allows: { for: 15m }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - clock.advance: 16m
  - checkout.call: complete_checkout
    stops: the permission has expired
