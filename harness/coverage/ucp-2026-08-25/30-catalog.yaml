page: Catalog
musts: 20
withoutRow:
  Generated field tables and summaries that repeat a rule of the checkout page or the overview: 11
sections:
  Distinction from unit price:
    - must: The measure and the reference of a unit price are positive integers.
      check: [ucp/response-schema, ucp/webhook-complete]
    - must: A unit price is in the currency of the price, and its measure and reference are in one unit, so nothing is converted.
      times: 3
      check: ucp/measures-consistent
    - must: In a catalog answer, a unit price whose measure and reference are in one unit is the price scaled from the measure to the reference, rounded up or down.
      times: 2
      check: ucp/unit-price-computed
    - must: A platform does not put its own result in place of a unit price.
      unseen: It shows only on the platform's screen.
    - must: An item whose last line had a unit_price in another unit than it is sold in has one on its line in the next cart, checkout or order, unless the code of a warning there holds "unit" or "basis".
      check: ucp/unit-on-every-answer
  Message Types:
    - must: A platform does not ask get_product again, with the same Authorization header or again without one, for an id that, without a filters member, got an unrecoverable not_found.
      check: ucp/unresolved-id-not-retried
    - should: A search without a match gets no error such as not_found or no_results.
      check: ucp/no-match-is-no-error
