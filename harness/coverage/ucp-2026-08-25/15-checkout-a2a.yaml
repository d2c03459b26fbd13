page: Checkout over A2A
musts: 1
sections:
  Checkout:
    - must: The agent returns the checkout in a data part, under the key a2a.ucp.checkout.
      check: handoff/checkout-returned
