page: Split payments
musts: 20
withoutRow:
  The table of an instrument's fields repeats a rule of identity linking: 1
sections:
  Overview:
    - must: A handler publishes the schemas of its credentials.
      unseen: It binds the author of a document, and no running party.
    - must: The contributions of several instruments to a completed checkout add up to its total, so points and foreign money count in the checkout's currency. Here and below, a split is the instruments in a request to complete. Only its answer is read, or else the first one after complete_in_progress. If that has none of their ids, its instruments are paired with them by their order.
      check: ucp/split-amounts-reported
  Configuration:
    - must: In the business's profile, a group's max is at least its min.
      check: ucp/split-combinations-possible
  Instrument Processing Model:
    - must: The answer that completes a split of several instruments shows one with a stated amount as having paid that amount.
      check: ucp/split-amounts-reported
    - must: No instrument with an open amount pays while a card with an open amount stands before it in the list. A prepaid card may run out, so this gives a warning.
      check: ucp/split-amounts-reported
    - must: A gift card or the like gives its whole balance before a later instrument pays.
      times: 0
      unseen: An open amount depends on the instrument's balance, which only the business learns. An earlier instrument that gives less may have had no more.
  Error Handling:
    - must: A ready checkout that refuses an allowed combination says payment_failed if all amounts are stated and fall short with no payment deferred, or if they do not exceed the total and one above zero is for the very credential that the config calls declined.
      check: ucp/failed-split-undone
    - must: If an allowed split of several instruments with sound amounts leaves the checkout incomplete, each instrument that an error's path selects, in whole or in part, has a payment_failed that selects it alone. If it says payment_failed although a card was open, one such error selects an instrument. This is not judged under a term that defers a payment.
      check: ucp/failed-split-undone
    - must: No other instrument has failed without an error of its own.
      times: 0
      unseen: A business may stop at the first failure, and never try the others.
    - must: The answer to a split shows no amount on an instrument if it is incomplete, ready or canceled, or escalates with payment_failed.
      times: 2
      check: ucp/failed-split-undone
    - must: The authorizations are really voided, and the buyer is not left charged.
      unseen: Voids and charges pass between the business and its processor.
    - must: The answer that completes a split of several instruments shows an amount only on those, whatever earlier answers showed. If it has none of their ids, it shows amounts on no more instruments than were submitted.
      times: 2
      check: ucp/split-amounts-reported
    - must: A split that states a share above zero for the very credential that the config calls declined gets an error. Here and below, one that is still in progress when the trace ends is not judged.
      check: ucp/impossible-split-refused
    - must: A split gets an error if its stated amounts exceed the total, or fall short of it with no open amount left and no term that defers a payment.
      times: 2
      check: ucp/impossible-split-refused
    - must: A split of several instruments that matches none of allowed_combinations gets an error.
      check: ucp/impossible-split-refused
    - must: So does a single instrument that matches none. One without an amount may be no split, and gives a warning.
      times: 0
      check: ucp/impossible-split-refused
  "Response: Actual Charges":
    - must: The answer that completes a split of several instruments shows amounts on them that add up to the total, so an open one that paid has its amount too. A single instrument may go unlisted.
      times: 2
      check: ucp/split-amounts-reported
    - must: The platform does not take the amounts of an answer for state that carries over.
      unseen: A request that repeats such an amount cannot be told from one in which the buyer chose it.
