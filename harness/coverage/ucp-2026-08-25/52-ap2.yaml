page: AP2 mandates
musts: 24
withoutRow:
  The table of a checkout's fields repeats rules of the overview and of checkout: 4
sections:
  Activation and Session Locking:
    - must: Once AP2 is negotiated, every checkout carries the business's signature in ap2.merchant_authorization.
      times: 2
      check: ucp/checkout-authorized
    - must: The business accepts no completion without a checkout mandate. If the checkout was ready, it says mandate_required, unless it refuses the caller's token or signature, or answers with a status of 429 or above.
      times: 2
      check: [ucp/bad-mandate-refused, ucp/mandate-error-named]
    - must: The platform verifies the business's signature, and so completes no checkout whose signature is missing or wrong.
      times: 2
      check: ucp/unauthorized-checkout-not-paid
    - must: It verifies that signature before it shows the checkout to the buyer.
      times: 0
      unseen: When a checkout appears on the platform's screen is in no message.
  Signing Key Requirements:
    - must: A platform lists the key of a checkout mandate whose iss has its own origin. It lists some key if the mandate names no issuer, certificate or key URL. A chain of delegations is reported as untested.
      check: ucp/mandates-valid
    - must: A public key is available for a mandate from a wallet.
      unseen: The business trusts a wallet's issuer by other means. That signature is reported as untested.
    - must: Chains aside, the business accepts no completion with a checkout mandate that names the platform as its issuer and a key that the platform lacks, or whose signature fails under the platform's key. One without a kid that points to another signer is reported as untested.
      check: ucp/bad-mandate-refused
  Business Authorization:
    - must: The signature is a detached JWS with alg and kid, over its header and the checkout in the canonical form of RFC 8785.
      times: 4
      check: ucp/checkout-authorized
  Mandate Structure:
    - must: The platform completes with a checkout mandate that is an SD-JWT for this checkout, and did not expire over a minute ago. Its signature is verified where it names a key of the platform's and is no chain. Of a chain the last link is read, and one that cannot be opened is reported as untested.
      times: 4
      check: ucp/mandates-valid
    - must: The mandate discloses the checkout, whole and with the business's signature. One that may hold it elsewhere than in checkout_jwt or checkout is reported as untested.
      check: ucp/mandates-valid
    - must: Beside a verified checkout mandate, the selected instrument, or else the first, has a credential, and that same mandate is not its token. A request without instruments is not judged. A token that is an SD-JWT did not expire over a minute ago, and its signature is verified where it names a key of the platform's and is no chain.
      times: 0
      check: ucp/mandates-valid
    - must: A token of any other form holds the payment mandate.
      times: 0
      unseen: A handler may wrap it in a form that only its processor can open.
  User Consent:
    - must: No mandate is made without the buyer's consent, given through a trusted channel.
      unseen: The consent is given on the platform's screen. Where Seamline plays the buyer, `handoff/order-approved` holds each order against an approval.
  Business Verification:
    - must: The business accepts no completion with a mandate that expired over a minute ago, whose checkout lacks the business's signature, or that is for another id, total or items. Of a chain of delegations the last link is read. A mandate whose last link cannot be opened, or that may hold its checkout elsewhere than in checkout_jwt or checkout, is reported as untested.
      check: ucp/bad-mandate-refused
    - must: Nor does it with a mandate whose ECDSA key binding fails under its cnf.jwk, unless that is in a chain.
      times: 0
      check: ucp/bad-mandate-refused
    - must: Nor does it with a wallet's mandate, or a chain, that goes back to no issuer whom it trusts.
      times: 0
      unseen: Whom it trusts, and under which keys, is in no message. These mandates are reported as untested.
