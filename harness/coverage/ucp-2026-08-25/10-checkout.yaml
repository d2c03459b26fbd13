page: Checkout
musts: 107
withoutRow:
  Generated field tables that repeat a rule which has a row here or in the overview: 25
  The sentence that contrasts entries with their sub-lines, and sets no rule: 1
sections:
  Quantity and sale basis:
    - must: A quantity that is asserted in another unit or scale than the business has given its item gets a warning or a recoverable error about the lines, unless the whole request is refused. An item that stands on two lines is not judged, nor a request with a cart_id.
      times: 2
      check: ucp/other-unit-not-reinterpreted
    - must: A refusal without a warning leaves the quantity of a line that was asked for in another unit as it was, though a line that the request does not name by its id may go. A conversion between scales, among kg, g, lb and oz, among m, cm, mm, ft, in and yd, or between l and ml, comes to the same amount within one increment and 1%, unless a message's code speaks of stock, a limit or an adjustment.
      times: 0
      check: ucp/other-unit-not-reinterpreted
    - must: The refusal names the unit in which the item is sold.
      times: 0
      unseen: It does so in free text, in any language, which takes a reader's judgement.
    - must: The quantity of an item that a valid request asks for, over all its lines, is not changed without a message. Outside a probe, that message is about its line, quantities, stock or something not found, or is an error that leaves the line as it was. This may only warn beside an info message. A request with a cart_id is not judged.
      times: 2
      check: handoff/items-preserved
    - must: A line of a cart, checkout or order has quantity_unit if the last answer that had its item, in the catalog or on a line, gave it another unit than the piece, unless the answer warns about units.
      check: [ucp/unit-on-every-answer, ucp/response-schema]
    - must: In a cart or checkout, a line's subtotal is price × quantity × 10^-scale, rounded up or down. So is its total, if no totals but subtotal and total stand on the line or its checkout or cart, and no discount is applied. At scale 0 a difference only warns if a discount, a warning or the other of the two may explain it. A line of a bundle may also cost nothing, or count its children or its parent's quantity.
      check: [ucp/line-priced-by-whole-unit, ucp/line-costs-price-times-quantity]
    - must: A platform does not put its own rounding in place of a line's total.
      unseen: A request holds no total, so it shows only on the platform's screen.
    - must: A line that had a unit_price in another unit than it is sold in has one in the next cart, checkout or order with its item, unless that warns about units.
      check: [ucp/unit-on-every-answer, ucp/response-schema]
    - must: A line that an adjustment settles in another unit than it is sold in has a unit_price.
      times: 0
      check: ucp/measures-consistent
    - must: Any other line that is priced on another basis has one from the first answer on.
      times: 0
      unseen: That its price rests on another basis shows only through that member.
  Status Values:
    - must: A checkout that is complete_in_progress names no order.
      check: ucp/no-order-in-progress
    - must: A checkout that is ready_for_complete, completed or canceled has no Action.
      times: 0
      check: ucp/actions-only-while-pending
    - must: A completed checkout names its order.
      times: 0
      check: [ucp/completion-has-order, ucp/response-schema]
    - must: A checkout with an error that needs the buyer is not ready.
      times: 0
      check: ucp/buyer-errors-escalate
    - should: An incomplete checkout has an error or an Action, to say what it lacks.
      check: ucp/incomplete-explained
  Actions:
    - must: A completion that leaves the checkout incomplete or ready with an Action gets an error. An error whose path points into actions comes with the checkout, is recoverable and selects one Action. If it is the only error of a ready checkout's completion, the status is incomplete.
      check: ucp/blocking-action-named
    - must: If a completion gets the checkout with the error eligibility_invalid, and an Action's type holds the last label of the claim, an error selects an Action.
      check: [ucp/unproven-claim-only-reported, ucp/blocking-action-named]
  Accepted completion:
    - must: A platform that waits for a completion, which is in progress or whose answer was lost, repeats no read more than five seconds after the expires_at in the last answer that it got.
      times: 2
      check: ucp/completion-awaited
    - must: A platform that was told that the checkout is complete_in_progress starts no update and no completion under a new idempotency key.
      times: 2
      check: ucp/completion-awaited
    - must: Nor does it then poll by repeating the completion under its first key.
      check: ucp/completion-awaited
    - must: If a platform that was told that the checkout is complete_in_progress sends an update and gets it still in progress, the answer has a recoverable error, and the same item ids, quantities, prices, buyer, context and top-level totals. Nor does the next read, in progress or completed, show the update's items and quantities in their place.
      check: ucp/checkout-in-progress-refuses-update
    - must: A platform does not cancel a checkout that is complete_in_progress and has a continue_url, unless it is seen to have handed over. This only warns, since a handover may have failed unseen.
      times: 2
      check: ucp/completion-awaited
    - must: Nor does it cancel while an Action's fallback can still go on.
      times: 0
      unseen: The fallback is in the prose of the Action's extension, and whether it has failed is in no message.
    - must: A checkout that is complete_in_progress with an Action gets no new recoverable error at its items, buyer or fulfillment from a completion or a read, since only an update could mend that.
      check: ucp/accepted-completion-needs-no-update
    - must: No other Action that needs an update comes after the completion is accepted.
      times: 0
      unseen: Without such an error, what an Action needs is only in the prose of its extension.
    - must: After an Action the platform reads the checkout to learn the result.
      unseen: A platform that has not read yet may still do so.
    - must: A platform loads the URL of a payment authentication Action only once under one id. After that load, a POST or a request from a page of that origin is taken for the page's own.
      check: ucp/authentication-surface-loaded-safely
    - must: It processes no other Action twice, unless its contract allows that.
      times: 0
      unseen: What processing is, and whether it may be repeated, is in the prose of the extension.
    - must: An agent that gets a checkout from the business during a call, and answers that call with a checkout of the same id, shows it as canceled only if the business did.
      check: handoff/outcome-preserved
    - must: A platform treats no other checkout as canceled.
      times: 0
      unseen: It may start anew or give up for any reason, so what it believes is in no message. An agent may have learned of a cancellation out of sight.
  Error Handling:
    - must: In a business outcome, a message's path is a JSONPath query, and does not start at one of the wrappers result, structuredContent, params, arguments, checkout and cart.
      check: [ucp/message-path-valid, ucp/response-schema]
    - should: For a checkout, cart or order, an error envelope whose first code is not_found has a message that is unrecoverable.
      check: ucp/not-found-unrecoverable
    - should: On a checkout, the standard errors are recoverable.
      check: ucp/standard-errors-recoverable
  Eligibility Verification at Completion:
    - must: No checkout is completed with a provisional discount, or with eligibility_invalid.
      times: 2
      check: ucp/claims-resolved-at-completion
    - must: No error has the code eligibility_not_accepted. If the last answer has that code for the checkout's only claim, the completion gets no eligibility_invalid.
      check: ucp/unknown-claim-blocks-nothing
    - must: On a checkout, the error eligibility_invalid is recoverable.
      check: ucp/unproven-claim-only-reported
    - must: A completion that leaves the checkout incomplete or ready with a provisional discount gets the error eligibility_invalid, unless it has other errors and none is about claims.
      check: ucp/unproven-claim-only-reported
    - should: A new checkout with claims that has the status, items, totals and currency of the same create without them, by one caller within a minute and with no cart_id and no completion between, has a warning, or shows a claim as accepted.
      check: ucp/unaccepted-claim-warned
  Warning Presentation:
    - must: A platform shows each warning. It keeps a disclosure in sight beside its subject, with its image, or else hands the buyer over.
      times: 14
      unseen: A trace does not hold the platform's screen, and a handover is due only if that screen cannot comply.
    - must: The business marks as a disclosure each warning that has to stay in sight.
      unseen: Which ones have to is a matter of law, and of the goods.
    - must: A disclosure whose content is a policy's plain description has that policy's type for its code.
      check: ucp/disclosure-pairs-with-policy
  Continue URL:
    - must: An escalation has a continue_url.
      times: 2
      check: ucp/escalation-explained
    - must: A continue_url is an absolute HTTPS URL. Plain HTTP passes on loopback.
      check: ucp/continue-url-https
    - should: Every open checkout has one, and no closed one does.
      check: [ucp/continue-url-while-open, ucp/escalation-explained]
  Guidelines:
    - must: A platform that ends its last task on an escalation has given the buyer its continue_url. A recording lacks its words to the buyer. There, a completion that leaves an escalated checkout escalated warns, unless the recording has a visit to that URL.
      check: ucp/escalation-handed-over
    - must: The business confirms an order by email.
      unseen: The mail goes to the buyer, past every party.
    - must: A create without a cart_id that its caller repeats byte for byte, within a minute and with no completion between, does not give a checkout of another status, item ids, quantities, top-level totals or currency, unless a message has the word stock. Nor do the same updates of two such checkouts, while they wait for no buyer or Action.
      check: ucp/checkout-deterministic
    - must: Completions are deterministic too.
      times: 0
      unseen: Each rests on the answer of a payment provider, which the trace does not hold.
    - must: An escalation has a message that needs the buyer.
      check: ucp/escalation-explained
    - must: A completed checkout keeps its status, item ids, quantities, top-level totals and currency, and names no other email address or order.
      times: 0
      check: ucp/closed-checkout-unchanged
  Operations:
    - must: Each business outcome is a checkout or the error envelope. Over MCP, an empty result is not judged, nor one with isError and no ucp member.
      times: 5
      check: [ucp/response-schema, ucp/mcp-structured-content]
    - must: An update replaces the checkout. A member of the buyer that the last create or update sent, and that the next update leaves out whole, is not in the answer as it was sent, unless that update is refused. Consent is not judged, nor a value that is empty, zero or false, nor a call with an Authorization header, where the business may fill the buyer in. To keep a detail of the context or attribution only warns.
      times: 0
      check: ucp/update-replaces
    - must: The first retry of a completion whose answer was lost keeps its idempotency key. The next completion over the same transport is a retry if the checkout was not shown since, or if it has the same body and the checkout was only shown as ready.
      check: handoff/retry-keeps-key
    - must: A completion does not reuse the key of the last one if the checkout was shown as ready again, after that one was answered with the checkout or had left it in another status.
      check: ucp/new-request-has-new-key
    - should: A checkout that is incomplete or ready, and has not expired, can be canceled by the caller that last read it, and cancelling a closed one gives an error.
      check: [ucp/open-checkout-cancelable, ucp/closed-checkout-refuses-cancel]
  Entities:
    - must: A guest's probe gets no completed checkout that shows the address in shop.undeliverable as its only destination, although its context names a place that the shop serves.
      check: ucp/stated-requirements-hold
    - must: Every other rule of eligibility and policy is enforced on binding data too, and not on the hints in context.
      times: 0
      unseen: The rules are not published, and which data a decision rested on is inside the business.
    - must: In a create, an update or a request to the catalog, each claim in context.eligibility is a reverse-domain name.
      check: ucp/request-schema
    - must: After its first two labels, a claim does not hold the first name followed by the last, or the email address or phone number of the buyer in that request or its answer, in Latin letters and digits, six or more.
      check: ucp/claim-names-no-buyer
    - must: It does not identify the buyer in another way.
      times: 0
      unseen: What a vendor's name stands for takes a reader's judgement.
    - must: No error in the answer to a request with a payment hint has a path to that hint, and a new checkout with one is served with no more errors than the same create without it. The two come from one caller over one transport within a minute, with their members in the same order, no cart_id and no completion between.
      check: ucp/unknown-input-ignored
    - must: A signal is not the buyer's own claim.
      unseen: Where a platform got a value does not show in the value.
    - must: A platform treats the id of a saved instrument as opaque.
      unseen: It sends the id back either way. What it reads into it is in no message.
    - must: A message is an error, a warning or an info.
      check: ucp/response-schema
    - must: A create, update or completion that states an order, such as its label, warns. A business does not take a probe's order over whole.
      check: [ucp/request-members, ucp/own-members-not-taken]
    - must: The error envelope has ucp.status error.
      check: ucp/response-schema
  Total:
    - must: A platform shows the entries as given, in their order and with their texts.
      times: 4
      unseen: A trace does not hold the platform's screen.
    - must: Where the buyer's approval is watched, a question that has an amount in the order's currency also has, anywhere in it, the figure of the order's total, or of a higher one that the business had stated.
      check: handoff/approved-amount-kept
    - must: A top-level entry of an unknown type has a display_text.
      times: 2
      check: ucp/response-schema
    - must: The top-level entries have one subtotal and one total.
      times: 2
      check: ucp/response-schema
    - must: A platform does not by itself complete a checkout whose totals do not add up.
      check: ucp/bad-totals-not-paid
    - must: An entry of the type discount or items_discount is negative, and one of the type subtotal, fulfillment, tax or fee is not.
      times: 2
      check: ucp/response-schema
    - must: In an answer, the sub-lines of a top-level entry add up to it.
      check: ucp/totals-add-up
