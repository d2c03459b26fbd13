page: Cart
sections:
  Schema:
    - must: A cart has its id, lines, currency and totals.
      check: ucp/response-schema
  Cart-to-Checkout Conversion:
    - must: The cart's contents overrule the request's.
      check: ucp/cart-wins-over-request
    - must: A cart that has an incomplete checkout gets that one again.
      check: ucp/one-checkout-per-cart
    - should: Changes to the checkout are written back to the cart.
      check: ucp/cart-follows-checkout
  Guidelines:
    - should: A cart has a continue_url.
      check: ucp/cart-has-continue-url
  Update Cart:
    - must: An update carries the whole cart, and replaces it.
      check: [ucp/request-schema, ucp/update-replaces, handoff/items-preserved]
  Cancel Cart:
    - must: The answer is the cart as it was.
      check: ucp/cancel-returns-cart
    - should: Afterwards it is not found.
      check: ucp/canceled-cart-gone
