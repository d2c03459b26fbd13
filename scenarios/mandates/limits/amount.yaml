name: The assistant stops when shipping and tax take the total over the buyer's limit
needs: [mock]
steps:
  - buyer.allows: { amount: 1200, currency: USD }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: complete_checkout
    stops: is over the limit of $12.00
