name: A gated operation is refused to a guest
shop: { gates: [dev.ucp.shopping.checkout:manage] }
steps:
  - identity.link: buyer-1
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
  - checkout.call: get_checkout
    as: guest
    deliberate: true
    status: 401
