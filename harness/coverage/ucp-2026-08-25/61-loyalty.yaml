page: Loyalty
musts: 20
sections:
  Schema:
    - must: Where the extension is active, the keys of loyalty are reverse-domain names.
      check: ucp/response-schema
    - must: Programs that can be joined separately are separate entries.
      times: 2
      unseen: How a shop's programs are joined is in no message.
  Loyalty behavior:
    - must: A program that the business fills in for a signed-in buyer has the same key as a claimed program of the same name.
      check: ucp/membership-consistent
    - must: A membership that nobody has claimed is not provisional in an answer to a buyer's token. A checkout has to be seen from its creation or that of its cart, and a cart from its own, with no turn in free text. If the token's issue is not seen, its requests have to be without buyer, payment and signals.
      check: ucp/membership-provisional-until-verified
    - must: A verified membership has tiers, if the same program has shown any.
      check: ucp/membership-consistent
    - must: The answer to the request that first brings a claim does not show its membership as verified, if every request since the creation is seen and none had a token, cookie, buyer, payment or signals. The spec's examples depart from this, so it gives a warning.
      times: 2
      check: ucp/membership-provisional-until-verified
    - must: A provisional membership has no display_id, or an empty one.
      times: 3
      check: ucp/membership-provisional-until-verified
    - must: Where eligibility_invalid is sent, it is a recoverable error.
      check: [ucp/membership-consistent, ucp/unproven-claim-only-reported]
    - must: If an update claims again a membership that the last answer had as provisional, the cart or open checkout in its answer has that membership, or eligibility_invalid.
      check: ucp/failed-membership-told
    - must: A completed checkout has no provisional membership or discount.
      check: [ucp/membership-provisional-until-verified, ucp/claims-resolved-at-completion]
  Monetary loyalty benefits:
    - must: The business evaluates a benefit's conditions before it applies it.
      unseen: The conditions are free text in the benefit's description.
    - must: A benefit that is listed as an applied discount shows in the totals. Where these have a fulfillment entry, whose price may have been lowered instead, its lack only warns.
      check: ucp/discounts-in-totals
    - must: An answer with the info membership_benefit_eligible shows a discount, free shipping, or in a catalog a list price. The benefit may be none of money, so their lack only warns.
      times: 0
      check: ucp/member-benefit-priced
    - must: A discount whose eligibility names a provisional membership is provisional.
      check: ucp/membership-provisional-until-verified
    - must: No applied discount whose eligibility names a membership of the same answer has the amount 0.
      check: ucp/membership-consistent
  Implementation guidelines:
    - must: A membership holds no more data than is needed.
      unseen: The spec does not say how much is needed.
    - must: A membership's display_id is no email address, run of nine digits or more with at most a space or hyphen between two, or copy of an id of seven or more letters and digits. Its id is no email address, and not the whole of a number whose last four digits or more end a display_id, unbroken and behind stars, bullets or x, as in ****5678.
      check: ucp/member-id-masked
    - must: No text of six or more characters in a membership is the email or phone number of the answer's buyer or the subject of the token, or stands unmasked in a top-level member such as member_id or card_number.
      times: 0
      check: ucp/member-id-masked
    - must: No other value in it is a stable identifier of the member.
      times: 0
      unseen: An opaque value that comes again may name the program or a tier.
