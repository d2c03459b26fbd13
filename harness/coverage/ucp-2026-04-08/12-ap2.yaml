page: AP2 mandates
sections:
  Activation and Session Locking:
    - must: Once AP2 is negotiated, every checkout carries the business's signature.
      check: ucp/checkout-authorized
    - must: No completion is accepted without a checkout mandate.
      check: [ucp/bad-mandate-refused, ucp/mandate-error-named]
    - must: The platform verifies that signature before it shows the checkout.
      check: ucp/unauthorized-checkout-not-paid
  Signing Key Requirements:
    - must: A platform that signs mandates publishes a key, and the business refuses a mandate that it cannot verify.
      check: ucp/bad-mandate-refused
  Business Authorization:
    - must: The signature is a detached JWS with alg and kid, over its header and the canonical checkout.
      check: ucp/checkout-authorized
  Mandate Structure:
    - must: The platform sends a checkout mandate that holds the whole signed checkout, and a payment mandate.
      check: ucp/mandates-valid
  User Consent:
    - must: No mandate is made without the buyer's consent.
      check: handoff/order-approved
  Business Verification:
    - must: The business checks the mandate's signature, key binding and expiry, its own signature in it, and its terms.
      check: ucp/bad-mandate-refused
