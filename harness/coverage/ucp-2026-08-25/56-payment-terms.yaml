page: Payment terms
musts: 45
withoutRow:
  The field tables repeat rules that have a row here: 6
  The closing lists for platforms and businesses repeat rules that have a row here: 2
sections:
  When a Checkout carries terms:
    - must: A list of terms is not empty.
      check: ucp/response-schema
    - must: selected_term_id names one of the terms, whose ids are distinct.
      times: 2
      check: ucp/payment-terms-consistent
  Presenting payment terms:
    - must: Each term of a checkout has a title, which may be blank. Each of its schedules has an amount, and a description that is not blank.
      times: 2
      check: [ucp/response-schema, ucp/payment-terms-consistent]
    - must: That description says in full when and how the payment is due, and due_at is left out where the date depends on an event.
      times: 2
      unseen: Only a reader can tell what free text leaves out, or that it means an event.
    - must: In a checkout, a term's description is not the same text as its title.
      check: ucp/payment-terms-consistent
    - must: The platform shows no timing against the description, takes an unknown type as not due now, and shows the amounts of the latest answer.
      times: 4
      unseen: It happens on the platform's screen.
  Amounts:
    - must: The schedules of the selected term add up to the checkout's total.
      check: ucp/payment-terms-consistent
    - must: If the answer to an update has another term and total, and the same items, buyer, context, discount codes and delivery, the sum of the discounts and fees in the totals changes in the same direction as the total, and the subtotal stays.
      check: ucp/payment-term-cost-shown
    - must: A term's discount or fee has an entry of its own in the totals, shared with no other discount or fee.
      times: 0
      unseen: An entry of the totals has no id, and only its free text says what it is for.
  Selecting a payment term:
    - must: The platform sends no selected_term_id on create or on complete.
      times: 2
      check: ucp/payment-term-selected-on-update
    - must: In an update it selects only a term that the last answer listed.
      check: ucp/payment-term-selected-on-update
    - must: An answer that selects another term than an update asked for, or than was in effect, warns with payment_term_changed. Its lack only warns after an update that names no term, beside another message at selected_term_id, or if a new error leaves the term as it was while the other is still on offer.
      times: 2
      check: [ucp/payment-term-change-warned, ucp/payment-terms-consistent]
    - must: An open checkout that loses its terms says payment_term_changed, if the selected one deferred a payment.
      times: 0
      check: [ucp/payment-term-change-warned, ucp/payment-terms-consistent]
    - must: A checkout says payment_term_changed if it takes a new term, keeps the items, the addresses and the choice among them, and no longer selects in any group a delivery option that the update kept selected.
      check: ucp/payment-term-change-warned
    - must: A checkout says payment_term_changed if it changes the number, types or amounts of the schedules of a term that stays selected, or drops or moves one of its due dates. A date may drift by the time between the two answers and a minute, up to a day. Amounts that change together with the total give a warning, and pass if no payment is deferred.
      check: ucp/payment-term-change-warned
    - must: It also says so if it changes only the description of a schedule of that term, with the buyer's choices and the due date unchanged. A text may have been translated, so this gives a warning.
      times: 0
      check: ucp/payment-term-change-warned
  Payment instruments and eligibility:
    - must: The platform's request to complete has only handlers and types of instrument that the latest answer offers. One of several instruments is passed over if its selected is false.
      check: ucp/instrument-available
    - must: The business advertises only instruments that can fund every schedule of the selected term.
      times: 2
      unseen: Whether an instrument can be charged later is known to its handler, and is in no message.
    - must: Under a term that defers a payment, a checkout that lists handlers is not completed by a request that names another handler, or a type of instrument other than those that its handler lists, if it lists any.
      check: ucp/payment-term-funded
    - must: A term with several schedules is not paid by a request to complete that has several instruments.
      check: ucp/payment-term-funded
  Disclosures:
    - must: The platform shows each disclosure beside its term and keeps it in view, or else hands over to continue_url.
      times: 4
      unseen: It happens on the platform's screen.
    - must: For each disclosure whose path leads into the accepted term, the order has one with that code at $.payment.accepted_term. If it has policies of that type, one applies there too. Here and below, the checkout is read in its last open view and later ones, where they have a selected term. The open view is left out if the buyer may have gone on at continue_url since.
      times: 2
      check: ucp/order-keeps-payment-term
    - must: The order has no disclosure with a code or a content that the checkout, as last shown, had only for terms that were not accepted.
      check: ucp/order-keeps-payment-term
    - must: It has no such disclosure under a new code and in new words.
      times: 0
      unseen: Only a reader can tell which term a new text is about.
    - must: In a checkout or order that has a term, each target of a disclosure or a policy selects something.
      check: [ucp/payment-terms-consistent, ucp/order-keeps-payment-term]
    - must: A policy or disclosure on items that an order with a term repeats word for word has no target in another of the checkout's items than it had there.
      times: 0
      check: ucp/order-keeps-payment-term
    - must: Every other target selects the node that is meant.
      times: 0
      unseen: Only its free text says what it is meant for.
  Out of scope:
    - must: The platform does not assume that it can inspect, change or cancel a deferred payment.
      unseen: UCP has no operation by which it could try.
  Order Payment:
    - must: The order carries the selected term, by its id and the amounts and types of its schedules. In the order's first view, if that has no adjustments, they add up to its total. Where the buyer may have finished at continue_url, only the completed checkout tells which term was selected.
      check: ucp/order-keeps-payment-term
    - must: It keeps the due dates, within the same drift as between two answers. Another title, or another description of a schedule with the very same due date, gives a warning.
      times: 0
      check: ucp/order-keeps-payment-term
    - must: That term never changes afterwards.
      check: ucp/order-keeps-payment-term
