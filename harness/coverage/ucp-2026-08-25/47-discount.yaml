page: Discount
musts: 5
sections:
  Operations:
    - must: The codes that were applied to a cart are listed or applied in the first checkout made from it, unless that has a warning.
      check: ucp/cart-codes-carried
    - must: They are applied, and in a later checkout from that cart too.
      times: 0
    - must: A code in discounts.codes that an update's list leaves out is no longer applied. One that it sends again in another case stays.
      times: 0
      check: [ucp/codes-replaced, ucp/codes-ignore-case]
    - should: A code that is not applied gets a warning.
      check: ucp/rejected-code-warned
  Eligibility Claims:
    - must: Where a claim makes a new checkout cheaper than the same one without it, a discount is provisional or names a claim.
      times: 2
      check: ucp/claim-benefit-listed
    - must: The effect of a claim on a cart, or in an update, shows in the same way.
      times: 0
    - must: A platform shows provisional discounts to the buyer.
      unseen: It shows only on the platform's screen.
    - must: A completed checkout has no provisional discount.
      check: ucp/claims-resolved-at-completion
  Impact on Line Items and Totals:
    - must: A discount's allocations add up to its amount, and the lines' item discounts to that in the totals.
      times: 0
      check: [ucp/allocations-add-up, ucp/items-discount-is-sum-of-lines]
