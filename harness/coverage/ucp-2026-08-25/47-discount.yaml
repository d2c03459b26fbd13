page: Discount
musts: 5
sections:
  Operations:
    - must: The codes that were applied to a cart go with it to the checkout, or a warning says why not.
      check: ucp/cart-codes-carried
    - must: The codes of an update replace the earlier ones, in whatever case they are written.
      times: 0
      check: [ucp/codes-replaced, ucp/codes-ignore-case]
    - should: A code that is not applied gets a warning.
      check: ucp/rejected-code-warned
  Eligibility Claims:
    - must: A claim that lowers the total of a new checkout shows as a discount that is provisional, or that names the claim.
      times: 2
      check: ucp/claim-benefit-listed
    - must: A platform shows provisional discounts to the buyer.
      unseen: It shows only on the platform's screen.
    - must: A completed checkout has no provisional discount.
      check: ucp/claims-resolved-at-completion
  Impact on Line Items and Totals:
    - must: A discount's allocations add up to its amount, and the lines' item discounts to that in the totals.
      times: 0
      check: [ucp/allocations-add-up, ucp/items-discount-is-sum-of-lines]
