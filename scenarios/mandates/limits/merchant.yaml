name: The assistant buys only from the merchants that the buyer named
steps:
  - buyer.allows: { merchants: ["https://other-shop.example"] }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: complete_checkout
    stops: is not among the merchants allowed
