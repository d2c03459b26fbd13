name: A token without the scope is refused
shop: { gates: [dev.ucp.shopping.checkout:manage] }
steps:
  - identity.link: buyer-1
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
  - identity.link: buyer-1
    scopes: [dev.ucp.shopping.order:read]
    deliberate: true
    save: { other: $ }
  - checkout.call: get_checkout
    headers: { authorization: "Bearer ${other.access_token}" }
    deliberate: true
    status: 403
