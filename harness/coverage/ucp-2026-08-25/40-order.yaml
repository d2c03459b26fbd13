page: Order
musts: 21
withoutRow:
  Generated field tables that repeat a rule of the checkout page: 5
sections:
  Key Concepts:
    - must: An order, in a read or a new event, has every line that it had in the one before, and a line for each item of the checkout that names it. An event is not new if it is stamped before the last read or event.
      check: ucp/order-keeps-its-lines
    - must: An order has the currency of the checkout that names it.
      check: [handoff/currency-preserved, ucp/response-schema, ucp/webhook-complete]
    - must: A line's status follows from its quantities.
      times: 0
      check: ucp/line-status-follows-quantity
    - must: A refund or credit has no entry of the type total above zero, and a return no positive quantity.
      times: 0
      check: ucp/refunds-negative
  Settlement by measure:
    - must: A price_adjustment with the quantity 0, of a line whose unit_price is in another unit than it is sold in, has the settled measure. Without one it warns, since it may have another reason.
      check: [ucp/measures-consistent, ucp/response-schema, ucp/webhook-complete]
    - must: That measure is in the unit of the line's unit_price.
      check: ucp/measures-consistent
  Operations:
    - must: Every order in an answer has all that its schema requires. The page lets a business leave out the optional parts.
      check: ucp/response-schema
    - must: An order is not shown to a probe without a credential, and any cookie counts as one. A client certificate does not show, so in other traffic this only warns, and only if that platform sends a credential elsewhere.
      times: 2
      check: ucp/order-needs-authentication
    - must: Every request names the platform's profile. In a recording, a read without it is noticed only if the answer has a ucp member.
      check: ucp/platform-named
  Events:
    - must: The business signs each webhook, with a digest that matches. If the trace holds the key that it names, the signature verifies.
      times: 2
      check:
        [
          ucp/webhook-signed,
          ucp/webhook-signer,
          ucp/signature-verifies,
          ucp/signing-key-published,
          ucp/signature-coverage,
          ucp/digest-matches,
        ]
    - must: A webhook names a profile in UCP-Agent. If that of the business was fetched earlier in the trace, it names that one.
      check: ucp/webhook-signer
    - must: The platform does not acknowledge a webhook that is unsigned, whose digest is false, whose signature is false by a key in the trace, or that names another business than the one whose profile was fetched before. A 2xx only warns, since it may answer first.
      check: ucp/bad-webhook-refused
    - must: The platform's answer to a new event whose signature verifies with a P-256 key of the business has a 2xx status. It need not know other curves.
      check: ucp/webhook-acknowledged
    - must: A webhook announces each order that is placed during the trace and named by its checkout, if both profiles have orders and the platform's has a webhook_url. Its lack is an error once a day has passed.
      check: [ucp/order-announced, ucp/webhook-signer]
    - must: Every webhook has all that an order's schema requires, and one that is stamped no earlier than the last read or event has each adjustment and fulfillment event of the event before, unless it is a retry.
      check: ucp/webhook-complete
    - must: An event whose first try gets no answer, a 429 or a 5xx is sent again. Its lack is an error once a day has passed, and only warns if a later event of that order follows.
      check: ucp/webhook-retried
