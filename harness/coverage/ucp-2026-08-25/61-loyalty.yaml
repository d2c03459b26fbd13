page: Loyalty
musts: 20
sections:
  Schema:
    - must: The keys of loyalty are reverse-domain names.
      check: ucp/response-schema
    - must: Programs that can be joined separately are separate entries.
      times: 2
      unseen: How a shop's programs are joined is in no message.
  Loyalty behavior:
    - must: A program that the business fills in for a signed-in buyer has the same key as a claimed program of the same name.
      check: ucp/membership-consistent
    - must: In a create or a catalog answer, a membership that the business fills in from the buyer's token, with no claim, is not provisional.
      check: ucp/membership-provisional-until-verified
    - must: Nor is it in a later answer.
      times: 0
    - must: A verified membership has tiers, if the same program has shown any.
      check: ucp/membership-consistent
    - must: A claim is no proof. In a create or a catalog request without a token, or anything about the buyer to verify it by, its membership is provisional. The spec's examples depart from this, so it gives a warning.
      times: 2
      check: ucp/membership-provisional-until-verified
    - must: So is the membership of a bare claim that an update brings.
      times: 0
    - must: A provisional membership has no display_id.
      times: 3
      check: ucp/membership-provisional-until-verified
    - must: eligibility_invalid, for a claim that cannot be verified, is a recoverable error.
      times: 2
      check: [ucp/membership-consistent, ucp/unproven-claim-only-reported]
    - must: A completed checkout has no provisional membership or discount.
      check: [ucp/membership-provisional-until-verified, ucp/claims-resolved-at-completion]
  Monetary loyalty benefits:
    - must: The business evaluates a benefit's conditions before it applies it.
      unseen: The conditions are free text in the benefit's description.
    - must: A benefit that is listed as an applied discount shows in the totals. Where these have a fulfillment entry, whose price may have been lowered instead, its lack only warns.
      check: ucp/discounts-in-totals
    - must: In a catalog answer, a benefit shows in price and list_price.
      times: 0
    - must: The discount of a provisional membership is provisional.
      check: ucp/membership-provisional-until-verified
    - must: A benefit that takes nothing off is not listed as an applied discount.
      check: ucp/membership-consistent
  Implementation guidelines:
    - must: A membership holds no more data than is needed.
      unseen: The spec does not say how much is needed.
    - must: A membership's display_id is no email address, number of nine digits or more, or copy of a long id. Its id is no email address, and not what display_id masks.
      check: ucp/member-id-masked
    - must: It gives away no stable identifier of the member in another form.
      times: 0
