page: Payment terms
musts: 45
withoutRow:
  The field tables repeat rules that have a row here: 7
  The closing lists for platforms and businesses repeat rules that have a row here: 2
sections:
  When a Checkout carries terms:
    - must: A list of terms is not empty.
      check: ucp/response-schema
    - must: selected_term_id names one of the terms, whose ids are distinct.
      times: 2
      check: ucp/payment-terms-consistent
  Presenting payment terms:
    - must: Each term has a title, and each schedule an amount and a description that is not blank.
      times: 2
      check: [ucp/response-schema, ucp/payment-terms-consistent]
    - must: That description says in full when and how the payment is due, and due_at is left out where the date depends on an event.
      times: 2
      unseen: Only a reader can tell what free text leaves out, or that it means an event.
    - must: A term's description does not repeat its title.
      check: ucp/payment-terms-consistent
    - must: The platform shows no timing against the description, takes an unknown type as not due now, and shows the amounts of the latest answer.
      times: 4
      unseen: It happens on the platform's screen.
  Amounts:
    - must: The schedules of the selected term add up to the checkout's total.
      check: ucp/payment-terms-consistent
    - must: If a choice of term alone changes the total, a discount or a fee in the totals changes with it.
      check: ucp/payment-term-cost-shown
    - must: That entry is one of its own, and accounts for the difference.
      times: 0
  Selecting a payment term:
    - must: The platform sends no selected_term_id on create or on complete.
      times: 2
      check: ucp/payment-term-selected-on-update
    - must: An answer that selects another term than the platform asked for, or than was in effect, warns with payment_term_changed. Its lack only warns after an update that names no term, or beside another message at selected_term_id.
      times: 3
      check: ucp/payment-term-change-warned
    - must: So does one that changes the number, types or amounts of the selected term's schedules, or moves a due date by a day or more. Instalments that only follow a new total give a warning, and a payment in full that does so passes.
      check: ucp/payment-term-change-warned
    - must: So does one that changes only a schedule's description, or moves a due date by less.
      times: 0
  Payment instruments and eligibility:
    - must: The platform pays only with what the latest answer's handlers offer.
      check: ucp/instrument-available
    - must: The business advertises only instruments that can fund every schedule of the selected term.
      times: 2
      unseen: Whether an instrument can be charged later is known to its handler, and is in no message.
    - must: Under a term that defers a payment, it refuses a type of instrument that it does not advertise.
      check: ucp/payment-term-funded
    - must: A term with several schedules is paid with one instrument.
      check: ucp/payment-term-funded
  Disclosures:
    - must: The platform shows each disclosure beside its term and keeps it in view, or else hands over to continue_url.
      times: 4
      unseen: It happens on the platform's screen.
    - must: A disclosure of the accepted term is on the order, and it and its policy point at $.payment.accepted_term.
      times: 2
      check: ucp/order-keeps-payment-term
    - must: The order does not repeat, with the same code and content, a disclosure of a term that was not accepted, unless the checkout had those words twice.
      check: ucp/order-keeps-payment-term
    - must: It has no such disclosure in other words.
      times: 0
    - must: In a checkout or order that has a term, a path or applies_to that points into the payment terms selects something.
      check: [ucp/payment-terms-consistent, ucp/order-keeps-payment-term]
    - must: Every other target in the answer selects the node that is meant.
      times: 0
  Out of scope:
    - must: The platform does not assume that it can inspect, change or cancel a deferred payment.
      unseen: UCP has no operation by which it could try.
  Order Payment:
    - must: The order carries the selected term, by its id and the amounts and types of its schedules. They add up to the total of the new order.
      check: ucp/order-keeps-payment-term
    - must: Its due dates and texts are those that were selected too.
      times: 0
    - must: That term never changes afterwards.
      check: ucp/order-keeps-payment-term
