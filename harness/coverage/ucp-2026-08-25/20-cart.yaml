page: Cart
musts: 22
withoutRow:
  Generated field tables and summaries that repeat a rule of the checkout page or the overview: 16
sections:
  Cart-to-Checkout Conversion:
    - must: A new checkout that is made from a cart has the items that the cart last showed, unless there is a message about the lines, quantities, stock or something not found. No detail of the request's buyer or context, consent aside, takes the place, as it was sent, of one that the cart showed. A cart whose earlier checkout was changed since, or was last seen open, is not judged.
      times: 2
      check: ucp/cart-wins-over-request
    - must: That checkout keeps each detail of the cart's buyer and context, consent aside. To lose one of the buyer is an error. To change one, or to lose one of the context, only warns.
      times: 0
      check: ucp/cart-wins-over-request
    - must: A platform that converts a cart again while its checkout is incomplete and has not expired gets that checkout, unless its request is invalid, the cart is gone or the server fails.
      check: ucp/one-checkout-per-cart
    - should: An update of that checkout's items shows in the next read of the cart, unless the cart is written to or the checkout completed or canceled before that.
      check: ucp/cart-follows-checkout
  Actions:
    - must: No update or cancellation gets a new error that selects an Action which was outstanding already. If the update adds an item, a discount code or a claim, which the Action may gate, this only warns. No call gets such an error without the cart.
      check: ucp/blocking-action-named
  Operations:
    - must: An update holds the whole cart, as far as its schema requires. A member of the buyer that the last create or update sent, and that the next update leaves out whole, is not in the answer as it was sent, unless that update is refused. Consent is not judged, nor a value that is empty, zero or false, nor a call with an Authorization header, where the business may fill the buyer in.
      check: [ucp/request-schema, ucp/update-replaces]
    - must: It repeats every member that the platform means to keep.
      times: 0
      unseen: A member that is left out may be meant to go.
    - must: The cart in the answer to a cancellation has the item ids, quantities, prices, buyer, context, discount codes and amounts, and top-level totals that it last showed, unless its checkout, or one that was opened before the trace began, was changed since. After a minute, a difference in anything but the items and quantities only warns.
      check: ucp/cancel-returns-cart
    - should: After that answer, no call gets the cart, but for a repeat under its idempotency key.
      check: ucp/canceled-cart-gone
    - should: A cart that is not canceled has a continue_url.
      check: ucp/cart-has-continue-url
