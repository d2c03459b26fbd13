page: Checkout
musts: 107
withoutRow:
  Generated field tables that repeat a rule which has a row here or in the overview: 25
  The sentence that contrasts entries with their sub-lines, and sets no rule: 1
sections:
  Quantity and sale basis:
    - must: A quantity that is asserted in another unit or scale gets a warning or a recoverable error about the lines.
      times: 2
      check: ucp/other-unit-not-reinterpreted
    - must: A conversion comes to the right quantity, and a refusal leaves the line as it was and names its unit.
      times: 0
    - must: A quantity is not changed without a message about it.
      times: 2
      check: handoff/items-preserved
    - must: A line of a cart, checkout or order has quantity_unit if the catalog or an earlier answer gave its item another unit than the piece, unless the answer warns about units.
      check: ucp/unit-on-every-answer
    - must: In a cart or checkout, a line's subtotal is price × quantity × 10^-scale, rounded up or down. At scale 0 a difference only warns if a discount, a warning or the line's total may explain it.
      check: [ucp/line-priced-by-whole-unit, ucp/line-costs-price-times-quantity]
    - must: So is that of a line that has a parent.
      times: 0
    - must: A platform does not put its own rounding in place of a line's total.
      unseen: A request holds no total, so it shows only on the platform's screen.
    - must: A line that had a unit_price in another unit than it is sold in has one in every later answer that does not warn about units, and in its order.
      check: ucp/unit-on-every-answer
    - must: It has one from the first answer on.
      times: 0
      unseen: That a price rests on another basis shows only through that member.
  Status Values:
    - must: A checkout that is complete_in_progress names no order.
      check: ucp/no-order-in-progress
    - must: One that is ready_for_complete, completed or canceled has no Action.
      times: 0
      check: ucp/actions-only-while-pending
    - must: The answer that completes a checkout names its order.
      times: 0
      check: ucp/completion-has-order
    - must: One with an error that needs the buyer is not ready.
      times: 0
      check: ucp/buyer-errors-escalate
    - should: An incomplete checkout says what it lacks.
      check: ucp/incomplete-explained
  Actions:
    - must: A completion that an Action blocks gets the checkout as incomplete, with a recoverable error that selects that Action. An error with another path, or a code for another cause, is taken to be about something else.
      times: 2
      check: ucp/blocking-action-named
  Accepted completion:
    - must: A platform stops polling at expires_at, where its reads show complete_in_progress, or fail after the answer to a completion was lost.
      times: 2
      check: ucp/completion-awaited
    - must: After a lost answer it also stops where its reads show another status.
      times: 0
    - must: It starts no update and no completion under a new idempotency key while the checkout is complete_in_progress.
      times: 2
      check: ucp/completion-awaited
    - must: It does not poll by repeating the completion under its first key.
    - must: An update that comes then changes no item, buyer, fulfillment choice, discount code or total, and gets the checkout with a recoverable error. Unless the answer shows the completion still in progress, this warns at most.
      check: ucp/checkout-in-progress-refuses-update
    - must: It changes no other member either, such as payment.
      times: 0
    - must: A platform does not cancel then while the checkout has a continue_url. This only warns, since a handover may have failed unseen.
      times: 2
      check: ucp/completion-awaited
    - must: Nor does it cancel while an Action's fallback can still go on.
      times: 0
    - must: An Action that needs an update comes before the completion is accepted.
      unseen: What an Action needs is in the prose of its extension.
    - must: After an Action the platform reads the checkout to learn the result.
      unseen: The end of an Action is in no UCP message. A write in place of that read is covered above.
    - must: It does not process the same Action twice, unless its contract allows that.
      unseen: Processing happens on a surface that the extension defines, outside the exchanges with the business.
    - must: An agent passes a checkout on as canceled only if the business says that it is.
      check: handoff/outcome-preserved
  Error Handling:
    - must: A message's path is a JSONPath query.
      check: ucp/message-path-valid
    - should: Where there is no resource, the error is unrecoverable.
      check: ucp/not-found-unrecoverable
    - should: The standard errors are recoverable.
      check: ucp/standard-errors-recoverable
  Eligibility Verification at Completion:
    - must: No checkout is completed with a provisional discount, or with eligibility_invalid.
      times: 2
      check: ucp/claims-resolved-at-completion
    - must: A claim that the answer calls not accepted is no error, and if it is the only claim, the completion gets no eligibility_invalid. A new checkout with a claim that has no effect has no more errors than the same one without.
      check: ucp/unknown-claim-blocks-nothing
    - must: The error eligibility_invalid on a completion is recoverable.
      check: ucp/unproven-claim-only-reported
    - must: A completion with an accepted claim that is still unverified gets that error.
    - should: A claim that has no effect gets a warning.
      check: ucp/unaccepted-claim-warned
  Warning Presentation:
    - must: A platform shows each warning. It keeps a disclosure in sight beside its subject, with its image, or else hands the buyer over.
      times: 14
      unseen: It shows only on the platform's screen, and a handover is due only if that screen cannot comply.
    - must: The business marks as a disclosure each warning that has to stay in sight.
      unseen: Which ones have to is a matter of law, and of the goods.
    - must: A disclosure whose content is a policy's plain description has that policy's type for its code.
      check: ucp/disclosure-pairs-with-policy
  Continue URL:
    - must: An escalation has a continue_url.
      times: 2
      check: ucp/escalation-explained
    - must: It is an absolute HTTPS URL.
      check: ucp/continue-url-https
    - should: Every open checkout has one, and no closed one does.
      check: ucp/continue-url-while-open
  Guidelines:
    - must: A platform that ends its task on an escalation has given the buyer its continue_url. This needs its words to the buyer, which a recording lacks.
      check: ucp/escalation-handed-over
    - must: The business confirms an order by email.
      unseen: The mail goes to the buyer, past every party.
    - must: The same request, made again within a minute, opens a checkout with the same status, items, totals and currency, unless a message speaks of stock.
      check: ucp/checkout-deterministic
    - must: Updates and completions are deterministic too.
      times: 0
    - must: An escalation has a message that needs the buyer.
      check: ucp/escalation-explained
    - must: A completed checkout keeps its status, items, totals and currency, and names no other email address or order.
      times: 0
      check: ucp/closed-checkout-unchanged
  Operations:
    - must: Each answer is a checkout or the error envelope.
      times: 5
      check: ucp/response-schema
    - must: An update replaces the checkout, so a detail of the buyer that the call just before it sent, and that it leaves out, is gone. With an Authorization header this is not judged, since the business may fill it in. To keep a context or an address only warns.
      times: 0
      check: ucp/update-replaces
    - must: Any other member that it leaves out is gone too.
      times: 0
    - must: A completion whose answer was lost is repeated with the same body only under its first idempotency key.
      check: handoff/retry-keeps-key
    - must: A new completion of a checkout that has become ready again has a new key.
      check: ucp/new-request-has-new-key
    - should: An open checkout can be canceled, and cancelling a closed one gives an error.
      check: [ucp/open-checkout-cancelable, ucp/closed-checkout-refuses-cancel]
  Entities:
    - must: Eligibility and policy are enforced on binding data, and not on the hints in context.
      unseen: Which data a decision rested on is inside the business.
    - must: A claim in context.eligibility is a reverse-domain name.
      check: ucp/request-schema
    - must: It does not identify the buyer.
      unseen: What a vendor's name stands for takes a reader's judgement.
    - must: No error's path points at a payment hint, and a new checkout with one is served with no more errors than the same one without.
      check: ucp/unknown-input-ignored
    - must: A signal is not the buyer's own claim.
      unseen: Where a platform got a value does not show in the value.
    - must: A platform treats the id of a saved instrument as opaque.
      unseen: It sends the id back either way. What it reads into it is in no message.
    - must: A message is an error, a warning or an info.
      check: ucp/response-schema
    - must: Only the business gives an order its label. An order in a request warns, and to take one from a probe is an error.
      check: [ucp/request-members, ucp/own-members-not-taken]
    - must: The error envelope has ucp.status error.
      check: ucp/response-schema
  Total:
    - must: A platform shows the entries as given, in their order and with their texts, and no sum of its own.
      times: 5
      unseen: It shows only on the platform's screen.
    - must: A top-level entry of an unknown type has a display_text.
      times: 2
      check: ucp/response-schema
    - must: There is one subtotal and one total.
      times: 2
      check: ucp/response-schema
    - must: A platform does not by itself complete a checkout whose totals do not add up.
      check: ucp/bad-totals-not-paid
    - must: Discounts are negative, and charges are not.
      times: 2
      check: ucp/response-schema
    - must: The sub-lines of an entry add up to it.
      check: ucp/totals-add-up
