page: Discount and buyer consent
sections:
  Allocation Details:
    - must: An applied discount has a title and a positive amount.
      check: ucp/response-schema
    - must: Its allocations add up to that amount.
      check: ucp/allocations-add-up
  Operations:
    - must: Submitted codes replace the earlier ones, and an empty list clears them.
      check: ucp/codes-replaced
    - must: Case does not matter in a code.
      check: ucp/codes-ignore-case
    - must: All active discounts are listed, and show in the totals.
      check: ucp/discounts-in-totals
    - must: A cart's codes are carried to its checkout.
      check: ucp/cart-codes-carried
  Rejected Codes:
    - should: A rejected code gets a warning, and spoils no other.
      check: [ucp/rejected-code-warned, ucp/rejected-code-spoils-no-other]
  Automatic Discounts:
    - should: An automatic discount is marked so, and has no code.
      check: ucp/automatic-discount-has-no-code
    - must: A platform cannot remove one.
      check: ucp/automatic-discount-stays
  Eligibility Claims:
    - must: A claim that affects the price shows as a provisional discount.
      check: ucp/claim-benefit-listed
    - must: A platform shows provisional discounts.
      unseen: It happens inside the platform or on its screen.
    - must: None is left at completion.
      check: ucp/claims-resolved-at-completion
  Impact on Line Items and Totals:
    - must: The items_discount of the totals is the sum of those on the lines.
      check: ucp/items-discount-is-sum-of-lines
    - should: What is allocated to lines counts as items_discount.
      check: ucp/line-discounts-typed
  Buyer Consent:
    - should: The buyer's choices are kept as they were sent.
      check: ucp/refused-consent-kept
