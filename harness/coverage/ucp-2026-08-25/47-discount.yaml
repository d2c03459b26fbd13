page: Discount
musts: 5
sections:
  Operations:
    - must: A code that is applied to a cart is applied in a checkout that is made from it while it has no open one, unless a message speaks of discounts. If the checkout still lists it, this only warns. Once a checkout of the cart is updated or completed, the cart has to be shown again to count.
      check: ucp/cart-codes-carried
    - must: An applied code in discounts.codes of the last create or update, or of the answer before, that an update's list leaves out is no longer applied, unless the update is refused. A list that the next update repeats in another case, for the same items and delivery, stays applied.
      times: 0
      check: [ucp/codes-replaced, ucp/codes-ignore-case]
    - should: A code that is sent and not applied brings a warning, or an error about discount codes. A request with a cart_id is not judged.
      check: ucp/rejected-code-warned
  Eligibility Claims:
    - must: Where a claim makes a checkout or cart cheaper and the extension is active, a discount is provisional or names a claim. That is seen beside the same create without it, with its members in the same order, by one caller within a minute and with no cart_id and no completion between, or in an update that only adds the claim.
      times: 2
      check: ucp/claim-benefit-listed
    - must: A platform shows provisional discounts to the buyer.
      unseen: It shows only on the platform's screen.
    - must: A completed checkout has no provisional discount.
      check: ucp/claims-resolved-at-completion
  Impact on Line Items and Totals:
    - must: A discount's allocations, if it has any, add up to its amount. In an answer with discounts, the lines' item discounts add up to that in the totals.
      times: 0
      check: [ucp/allocations-add-up, ucp/items-discount-is-sum-of-lines]
