page: Split payments
musts: 20
withoutRow:
  The table of an instrument's fields repeats a rule of identity linking: 1
sections:
  Overview:
    - must: A handler publishes the schemas of its credentials.
      unseen: It binds the author of a document, and no running party.
    - must: The contributions to a completed checkout add up to its total, so points and foreign money count in the checkout's currency.
      check: ucp/split-amounts-reported
  Configuration:
    - must: A group's max is at least its min.
      check: ucp/split-combinations-possible
  Instrument Processing Model:
    - must: A completed checkout shows an instrument with a stated amount as having paid that amount.
      check: ucp/split-amounts-reported
    - must: Open amounts are filled in the order of the list, so none is paid past an earlier open card. A prepaid card may run out, so this gives a warning.
      check: ucp/split-amounts-reported
    - must: A gift card or the like gives its whole balance before a later instrument pays.
      times: 0
      unseen: An open amount depends on the instrument's balance, which only the business learns. An earlier instrument that gives less may have had no more.
  Error Handling:
    - must: A checkout that stays open after a split that falls short, or in which an instrument fails, says payment_failed. Where the trace shows that an instrument has failed, the path selects one.
      times: 2
      check: ucp/failed-split-undone
    - must: If several instruments fail, each has an error of its own.
      times: 0
    - must: In a checkout that is incomplete or ready after a split, no instrument shows an amount.
      times: 2
      check: ucp/failed-split-undone
    - must: Nor does one after a failed split that escalates or cancels the checkout.
      times: 0
    - must: The authorizations are really voided, and the buyer is not left charged.
      unseen: Voids and charges pass between the business and its processor.
    - must: A completed checkout shows an amount only on the instruments of the last submission, whatever earlier answers showed.
      times: 2
      check: ucp/split-amounts-reported
    - must: A split that gives a share to the card that the config calls declined gets an error.
      check: ucp/impossible-split-refused
    - must: So does one whose stated amounts exceed the total, or fall short of it with no open amount left.
      times: 2
      check: ucp/impossible-split-refused
    - must: So does one of several instruments that matches none of allowed_combinations.
      check: ucp/impossible-split-refused
    - must: So does a single instrument that matches none.
      times: 0
  "Response: Actual Charges":
    - must: A checkout that several instruments have paid shows the amount of each, open ones too, and these add up to the total. A single instrument may go unlisted.
      times: 2
      check: ucp/split-amounts-reported
    - must: The platform does not take the amounts of an answer for state that carries over.
      unseen: A request that repeats such an amount cannot be told from one in which the buyer chose it.
