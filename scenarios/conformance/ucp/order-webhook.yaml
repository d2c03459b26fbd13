name: A new order is announced by a signed webhook
needs: [dev.ucp.shopping.order]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
  - assistant.received: orders
