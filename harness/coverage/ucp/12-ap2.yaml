page: AP2 mandates
sections:
  Activation and Session Locking:
    - must: Once AP2 is negotiated, every checkout carries the business's signature.
    - must: No completion is accepted without a checkout mandate.
    - must: The platform verifies that signature before it shows the checkout.
  Signing Key Requirements:
    - must: A platform that signs mandates publishes a key, and the business refuses a mandate that it cannot verify.
  Business Authorization:
    - must: The signature is a detached JWS with alg and kid, over its header and the canonical checkout.
  Mandate Structure:
    - must: The platform sends a checkout mandate that holds the whole signed checkout, and a payment mandate.
  User Consent:
    - must: No mandate is made without the buyer's consent.
      check: handoff/order-approved
  Business Verification:
    - must: The business checks the mandate's signature, key binding and expiry, its own signature in it, and its terms.
