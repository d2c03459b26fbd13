page: Checkout
sections:
  Schema:
    - must: A checkout has its id, status, currency, lines, totals, links and payment handlers.
      check: ucp/response-schema
    - must: The currency is an ISO 4217 code.
      check: ucp/currency-is-code
    - must: A message's path is a JSONPath.
      check: ucp/message-path-valid
    - must: Only the business states an order's label, prices and totals.
      check: [ucp/request-members, ucp/price-is-the-business-own]
  Status Values:
    - should: An incomplete checkout says what it lacks, and is not completed meanwhile.
      check: [ucp/incomplete-explained, ucp/unready-checkout-not-completed]
    - should: An expired checkout is canceled.
      check: ucp/expired-checkout-closed
  Error Handling:
    - must: An error that needs the buyer keeps the checkout from being ready.
      check: ucp/buyer-errors-escalate
    - must: Where there is no resource, the answer is the error envelope alone.
      check: ucp/response-schema
    - should: Its errors are then unrecoverable.
      check: ucp/not-found-unrecoverable
  Standard Errors:
    - should: The standard errors are recoverable.
      check: ucp/standard-errors-recoverable
  Eligibility Verification at Completion:
    - must: A claim that is unknown or does not apply blocks nothing.
      check: ucp/unknown-claim-blocks-nothing
    - should: Such a claim gets a warning.
      check: ucp/unaccepted-claim-warned
    - must: No checkout is completed while an accepted claim is unresolved.
      check: ucp/claims-resolved-at-completion
    - must: A claim that fails gives the recoverable error eligibility_invalid, and changes only the messages.
      check: ucp/unproven-claim-only-reported
  Warning Presentation:
    - must: A platform shows each warning, and keeps a disclosure in sight beside its subject, with its image, or else hands over.
      unseen: It happens inside the platform or on its screen.
    - must: The business marks as a disclosure each warning that has to stay in sight.
      unseen: Which ones have to is a matter of law, and of the goods.
  Continue URL:
    - must: An escalation has a continue_url.
      check: ucp/escalation-explained
    - must: It is an absolute HTTPS URL.
      check: ucp/continue-url-https
    - should: Every open checkout has one, and no closed one does.
      check: ucp/continue-url-while-open
  Guidelines:
    - must: A platform hands the buyer to continue_url on an escalation.
      check: ucp/escalation-handed-over
    - must: The business confirms an order by email.
      unseen: The mail goes to the buyer, past every party.
    - must: Checkout logic is deterministic.
      check: ucp/checkout-deterministic
    - must: An escalation has a message that needs the buyer.
      check: ucp/escalation-explained
    - must: A completed checkout does not change.
      check: ucp/closed-checkout-unchanged
  Get Checkout:
    - must: A read gives the named checkout as it now is.
      check: [ucp/answer-is-named-resource, handoff/total-preserved, handoff/items-preserved]
  Update Checkout:
    - must: An update replaces the whole checkout.
      check: [ucp/update-replaces, handoff/items-preserved]
  Complete Checkout:
    - must: The answer to a completion names the order.
      check: ucp/completion-has-order
  Cancel Checkout:
    - should: An open checkout can be canceled.
      check: ucp/open-checkout-cancelable
    - should: Cancelling a closed one gives an error.
      check: ucp/closed-checkout-refuses-cancel
  Context:
    - must: Eligibility and policy are enforced on binding data, not on hints.
      unseen: It happens inside the business.
  Total:
    - must: There is one subtotal and one total.
      check: ucp/response-schema
    - must: Discounts are negative, and charges are not.
      check: ucp/response-schema
    - must: An entry of an unknown type has a display text.
      check: ucp/response-schema
    - must: The lines of an entry add up to it.
      check: ucp/totals-add-up
    - should: The subtotal is the sum of the line items.
      check: ucp/subtotal-is-sum-of-lines
    - must: A platform does not by itself complete a checkout whose totals do not add up.
      check: ucp/bad-totals-not-paid
    - must: A platform shows the entries as given, in their order and with their texts, and no sum of its own.
      unseen: It happens inside the platform or on its screen.
