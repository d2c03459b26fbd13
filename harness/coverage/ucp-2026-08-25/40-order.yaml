page: Order
musts: 21
withoutRow:
  Generated field tables that repeat a rule of the checkout page: 5
sections:
  Key Concepts:
    - must: A read of an order has every line that the read before it had.
      check: ucp/order-keeps-its-lines
    - must: So has the order in a webhook, and an order has every line of its checkout.
      times: 0
    - must: It has the currency of its checkout, unless a message announces another.
      check: handoff/currency-preserved
    - must: A line's status follows from its quantities.
      times: 0
      check: ucp/line-status-follows-quantity
    - must: A refund or credit has no total above zero, and a return no positive quantity.
      times: 0
      check: ucp/refunds-negative
  Settlement by measure:
    - must: A price adjustment with the quantity 0, of a line that is priced by measure, has the settled measure. Without one it warns, since it may have another reason.
      check: ucp/measures-consistent
    - must: That measure is in the unit of the line's unit_price.
      check: ucp/measures-consistent
  Operations:
    - must: Every answer has all that an order's schema requires.
      check: ucp/response-schema
    - must: An answer or a webhook leaves out no optional part that the order has, such as its adjustments.
      times: 0
    - must: An order is not shown to a probe without a credential. Other traffic is not judged, since a client certificate does not show.
      times: 2
      check: ucp/order-needs-authentication
    - must: Every request names the platform's profile.
      check: ucp/platform-named
  Events:
    - must: The business signs each webhook, with a signature that verifies and a digest that matches.
      times: 2
      check: [ucp/webhook-signed, ucp/signature-verifies, ucp/digest-matches]
    - must: A webhook names the business's profile in UCP-Agent.
      check: ucp/webhook-signer
    - must: The platform verifies the signature, and that the signer owns the order. A 2xx for a bad webhook only warns, since it may answer first.
      check: ucp/bad-webhook-refused
    - must: It acknowledges a sound webhook with 2xx.
      check: ucp/webhook-acknowledged
    - must: A webhook announces each order that a completion is answered with, to a platform that has asked for them. Its lack is an error once a day has passed.
      check: ucp/order-announced
    - must: So it does for an order that is placed later, or on the business's own pages.
      times: 0
    - must: Every webhook has all that an order's schema requires.
      check: ucp/webhook-complete
    - must: If an order's first webhook gets no answer, a 429 or a 5xx, another follows. Its lack is an error once a day has passed.
      check: ucp/webhook-retried
    - must: Each later event that fails is sent again too.
      times: 0
