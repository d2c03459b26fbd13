page: Checkout over A2A
musts: 1
sections:
  Checkout:
    - must: Asked by Seamline, or in a data part that names a checkout operation or holds a payment, an agent that is seen to have the checkout returns it in a data part, under the key a2a.ucp.checkout.
      check: handoff/checkout-returned
    - must: It does so also after any other request.
      times: 0
