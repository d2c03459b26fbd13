page: Checkout over A2A
musts: 1
sections:
  Checkout:
    - must: An agent that is called with UCP activated returns the checkout in a data part, under the key a2a.ucp.checkout, if it is seen to have one. That shows by an object with ucp, status, line_items and totals elsewhere in its reply, as data or in a text that is all JSON, and outside the history. It also shows by a write that got a checkout from the business, in a task that has stopped running.
      check: [handoff/checkout-returned, ucp/response-schema]
    - must: So does an agent that is not seen to have one.
      times: 0
      unseen: Its reply may be to a request that had nothing to do with a checkout.
