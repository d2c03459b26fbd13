page: Cart
musts: 22
withoutRow:
  Generated field tables and summaries that repeat a rule of the checkout page or the overview: 16
sections:
  Cart-to-Checkout Conversion:
    - must: A checkout that is made from a cart has the cart's items, unless a message says why not. No text of the request's buyer or context takes the place of the cart's.
      times: 2
      check: ucp/cart-wins-over-request
    - must: It keeps each detail of the cart's buyer and context of which the request says nothing.
      times: 0
    - must: A cart that has an incomplete checkout gets that one again.
      check: ucp/one-checkout-per-cart
    - should: A change to that checkout's items shows in the cart.
      check: ucp/cart-follows-checkout
  Actions:
    - must: No read, cancellation or change of quantities is refused on the stated ground of an outstanding Action. To refuse a new item so only warns.
      check: ucp/blocking-action-named
  Operations:
    - must: An update holds the whole cart, as far as its schema requires. If it has no Authorization header, a detail of the buyer that it leaves out is gone.
      check: [ucp/request-schema, ucp/update-replaces]
    - must: Whatever else an update leaves out is gone too, also under an Authorization header.
      times: 0
    - must: A cancellation is answered with the cart's items and quantities as they were.
      check: ucp/cancel-returns-cart
    - must: The rest of the canceled cart is as it was too.
      times: 0
    - should: Afterwards the cart is not found.
      check: ucp/canceled-cart-gone
    - should: A cart has a continue_url.
      check: ucp/cart-has-continue-url
