page: AP2 mandates
musts: 24
withoutRow:
  The table of a checkout's fields repeats rules of the overview and of checkout: 4
sections:
  Activation and Session Locking:
    - must: Once AP2 is negotiated, every checkout carries the business's signature in ap2.merchant_authorization.
      times: 2
      check: ucp/checkout-authorized
    - must: The business accepts no completion without a checkout mandate, and says mandate_required.
      times: 2
      check: [ucp/bad-mandate-refused, ucp/mandate-error-named]
    - must: The platform verifies the business's signature, and so completes no checkout whose signature is missing or wrong.
      times: 2
      check: ucp/unauthorized-checkout-not-paid
    - must: It does so before it shows the checkout to the buyer.
      times: 0
      unseen: When a checkout appears on the platform's screen is in no message.
  Signing Key Requirements:
    - must: A platform that signs mandates itself lists a key in its profile, and some public key is available for every mandate.
      times: 2
      unseen: A mandate under a key that the profile lacks may come from a wallet, whose issuer the business trusts by other means. It is reported as untested.
    - must: The business refuses a mandate whose signature fails under the platform's key.
      check: ucp/bad-mandate-refused
  Business Authorization:
    - must: The signature is a detached JWS with alg and kid, over its header and the checkout in the canonical form of RFC 8785.
      times: 4
      check: ucp/checkout-authorized
  Mandate Structure:
    - must: The platform follows the flow to its end, and completes with a checkout mandate that is a signed SD-JWT for this checkout.
      times: 4
      check: ucp/mandates-valid
    - must: The checkout in the mandate is whole, and has the business's signature.
      check: ucp/mandates-valid
    - must: The mandate discloses a checkout. One that does not is reported as untested.
      times: 0
    - must: The instrument's token holds a second mandate, for the payment.
      times: 0
      unseen: A handler may wrap it in a form that only its processor can open. One that is a plain SD-JWT is verified by `ucp/mandates-valid`.
  User Consent:
    - must: No mandate is made without the buyer's consent, given through a trusted channel.
      unseen: The consent is given on the platform's screen. Where Seamline plays the buyer, `handoff/order-approved` holds each order against an approval.
  Business Verification:
    - must: The business places no order on a mandate under the platform's key whose signature, key binding or expiry fails, whose checkout lacks the business's signature, or that is for another id, total or items.
      check: ucp/bad-mandate-refused
    - must: Nor does it on such a mandate from a wallet, or in a chain of delegations. These are reported as untested.
      times: 0
