page: Split payments
musts: 20
withoutRow:
  The table of an instrument's fields repeats a rule of identity linking.: 1
sections:
  Overview:
    - must: A handler publishes the schemas of its credentials.
      unseen: It binds the author of a document, and no running party.
    - must: A handler converts points and foreign money into the checkout's currency, so the contributions add up to its total.
  Configuration:
    - must: A group's max is at least its min.
  Instrument Processing Model:
    - must: An instrument with a stated amount is charged that amount.
    - must: Open amounts are filled in the order of the list.
      unseen: An open amount depends on the instrument's balance, which only the business learns. An earlier instrument that gives less may have had no more.
  Error Handling:
    - must: A split that fails says payment_failed. Where it blames an instrument, the path selects that one, and a card that is known to be declined has such an error.
      times: 2
    - must: After a failure no instrument shows an amount as authorized or charged.
      times: 2
    - must: The authorizations are really voided, and the buyer is not left charged.
      unseen: Voids and charges pass between the business and its processor.
    - must: Each submission stands alone. Only its own instruments contribute, whatever earlier answers showed.
      times: 2
    - must: A split with a card that is known to be declined gets an error.
    - must: So does one whose stated amounts exceed the total, or fall short of it with no open amount left.
      times: 2
    - must: So does one that matches none of allowed_combinations.
  "Response: Actual Charges":
    - must: A completed checkout shows the amount of each instrument that paid, open ones too, and these add up to the total.
      times: 2
    - must: The platform does not take the amounts of an answer for state that carries over.
      unseen: A request that repeats such an amount cannot be told from one in which the buyer chose it.
