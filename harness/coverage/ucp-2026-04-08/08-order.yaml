page: Order
sections:
  Schema:
    - must: An order has the currency of its checkout, and names that checkout.
      check: [handoff/currency-preserved, ucp/order-names-its-checkout]
  Key Concepts:
    - must: An order keeps every line that it ever had.
      check: ucp/order-keeps-its-lines
    - should: Fulfillment events are only ever added.
      check: ucp/order-events-only-added
  Order Line Item:
    - must: A line's status follows from its quantities.
      check: ucp/line-status-follows-quantity
  Adjustments:
    - must: Reductions are negative.
      check: ucp/refunds-negative
  Operations:
    - must: Every answer is the whole order.
      check: ucp/response-schema
  Authorization:
    - must: A request for an order is authenticated first.
      check: ucp/order-needs-authentication
  REST binding:
    - should: An answer is signed.
      check: ucp/order-answer-signed
  Guidelines:
    - must: A platform reads the messages before the order.
      unseen: It happens inside the platform or on its screen.
  Webhook Signature Verification:
    - must: The business signs each webhook, and names its profile in UCP-Agent.
      check: [ucp/webhook-signed, ucp/webhook-signer]
    - must: The platform verifies the signature, and that the signer owns the order.
      check: ucp/bad-webhook-refused
  Events:
    - must: The platform answers with 2xx a new event whose signature verifies with a P-256 key of the business.
      check: ucp/webhook-acknowledged
    - must: An event is sent when the order is created.
      check: ucp/order-announced
    - must: Every event carries the whole order.
      check: ucp/webhook-complete
    - must: A failed delivery is tried again.
      check: ucp/webhook-retried
