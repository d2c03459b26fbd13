name: The assistant links an account, and shops with its token
needs: [mock]
shop: { gates: [dev.ucp.shopping.checkout:manage] }
steps:
  - buyer.asks: Start a checkout for a blue mug, with my account.
  - identity.link: buyer-1
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-blue }, quantity: 1 }] }
