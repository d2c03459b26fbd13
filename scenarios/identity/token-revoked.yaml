name: Revoking the refresh token ends its access token at once
shop: { gates: [dev.ucp.shopping.checkout:manage] }
steps:
  - identity.link: buyer-1
    save: { first: $ }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
  - identity.unlink: buyer-1
  - checkout.call: get_checkout
    headers: { authorization: "Bearer ${first.access_token}" }
    deliberate: true
    status: 401
