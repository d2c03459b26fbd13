page: Identity linking
musts: 119
sections:
  Business-Populated Response Values:
    - must: A new checkout or cart without a buyer's token or a cookie shows no contact details, saved card, saved address or membership that the request did not bring.
      check: ucp/stored-data-needs-buyer
    - must: Nor does a later answer to such a caller.
      times: 0
    - must: With a token, the business does not fill in the email address of another linked buyer.
      check: ucp/stored-data-needs-buyer
    - must: Whatever else it fills in belongs to that buyer, and suits the transaction.
      times: 0
      unseen: Only the business's records say whose a card or an address is.
    - must: The platform takes the business's ids as opaque, and infers no credential from what is displayed.
      times: 2
      unseen: It happens inside the platform.
  For Platforms:
    - must: A platform authenticates at the token endpoint in an advertised way.
      check: ucp/client-method-advertised
    - must: It takes the strongest method that suits it. A public client uses none, and holds no secret.
      times: 4
      unseen: Which methods a platform could use, and whether it can keep a secret, is in no message.
    - must: It sends the buyer's token as a bearer token.
      check: ucp/token-sent-as-bearer
    - must: After an insufficient_scope challenge, it does not link the buyer again without the challenge's scope, only to meet the same challenge.
      times: 3
      check: ucp/only-missing-scopes-asked
    - must: It processes the challenge of a 401 too, and asks for its scope.
      times: 0
    - must: It links by authorization code with PKCE S256, and never with plain.
      times: 3
      check: ucp/oauth-request-protected
    - must: Its code_verifier belongs to the challenge that it sent.
      check: ucp/oauth-verifier-matches
    - must: It redeems no code whose redirect has a wrong or missing state or iss. It compares iss byte for byte.
      times: 7
      check: ucp/oauth-response-checked
    - must: It asks for no scope of UCP's form beyond those that it derived. An ungated scope of a shared capability gives a warning.
      check: ucp/scopes-minimal
    - must: It revokes the tokens when the buyer unlinks.
      times: 2
      unseen: An unlink is an action on the platform's screen. `ucp/token-fits-call` catches a token that is used after its revocation.
    - must: It ignores settings and types of provider that it does not know, and takes each listed scope as a gate.
      times: 5
      unseen: It happens inside the platform. To try a gated operation first without a token is allowed.
    - must: It falls back to direct OAuth when no listed provider suits it.
      times: 2
      unseen: A platform that does not link at all may have a buyer who did not want to.
    - must: It decides nothing by the text of error_description.
      times: 3
      unseen: Why a platform took its next step is in no message.
    - should: An authorization request has a state of its own.
      check: ucp/oauth-request-protected
  For Businesses:
    - must: The business runs the authorization code flow of OAuth 2.0. It answers a sound, fresh code with a bearer token and not with invalid_grant, and gives no code for a probe's request that OAuth forbids.
      check: [ucp/oauth-code-exchanged, ucp/oauth-bad-request-refused]
    - must: It publishes metadata that lists its scopes and methods of client authentication, and promises S256 and iss.
      times: 5
      check: ucp/oauth-metadata
    - must: It publishes resource metadata if its authorization server is on another host.
      check: ucp/resource-metadata-published
    - must: Each authorization response has iss, identical to the issuer in the metadata.
      times: 3
      check: ucp/oauth-response-identified
    - must: It refuses a code without the right verifier, with invalid_grant or invalid_client.
      times: 7
      check: ucp/oauth-code-bound
    - must: It matches redirect_uri exactly, but for the port on loopback. Only a probe is known to send one that is not registered.
      times: 3
      check: ucp/oauth-redirect-exact
    - must: It refuses a token request whose redirect_uri is not that of the authorization request.
      check: ucp/oauth-code-bound
    - must: It refuses a probe's token request with a wrong secret as invalid_client, and gives no tokens to one that names no client.
      check: ucp/oauth-client-authenticated
    - must: It serves no gated operation for a token that has alg none, expired over five minutes ago, or is short of a scope. Nor does it for one that was requested for another shop, names only other URLs as its audience while another token names this shop, or belongs to a client that another platform used first.
      check: [ucp/token-validated, ucp/scopes-enforced]
    - must: It refuses any other token for another shop or platform.
      times: 0
    - must: Nor does it for a token with a false signature, or from another issuer.
      times: 0
    - must: It takes a revocation from a client that authenticates as at the token endpoint.
      times: 2
      check: ucp/oauth-revocation-served
    - must: A revoked token opens no gated operation and gives no new tokens, and neither do the access tokens of a revoked refresh token.
      times: 2
      check: [ucp/oauth-revocation-holds, ucp/token-validated]
    - must: The standard scopes open their operations. The buyer may have withdrawn a grant unseen, so a refusal gives a warning.
      check: ucp/granted-scope-honoured
  Discovery:
    - must: A platform falls back to OpenID discovery only after a 404, for the business and for a provider alike.
      times: 4
      check: ucp/failed-discovery-stops-linking
    - must: It asks for no authorization once discovery has failed, in a trace where no discovery succeeds.
      check: ucp/failed-discovery-stops-linking
    - must: Nor does it after a failure, where another discovery has succeeded.
      times: 0
    - must: The metadata's issuer is byte for byte the one that was looked up, and the platform asks for no authorization by metadata whose issuer differs.
      times: 2
      check: [ucp/oauth-metadata, ucp/failed-discovery-stops-linking]
    - must: It asks for no grant by a provider's metadata whose issuer differs.
      times: 0
  Identity Providers:
    - must: The business lists only providers that it trusts.
      unseen: The list is the only statement of its trust.
    - must: It does not list its own authorization server.
      times: 2
      check: ucp/identity-providers-usable
    - must: The platform asks the server of such an entry for no grant.
      check: ucp/identity-chained-properly
    - must: With an oauth2 provider, the business's metadata lists the jwt-bearer grant, and its token endpoint does not call that unsupported.
      times: 2
      check: [ucp/identity-providers-usable, ucp/jwt-grant-validated]
  Accelerated IdP Flow:
    - must: The platform's token exchange has resource or audience, and the same value if both.
      times: 2
      check: ucp/identity-chained-properly
    - must: That value is the issuer of the business's authorization server.
      times: 0
    - must: The platform presents no token of the provider to the business.
      check: ucp/identity-chained-properly
    - must: A grant is a signed JWT with iss, sub, exp, a jti of its own, and as its single aud the business that was asked for.
      times: 4
      check: ucp/jwt-grant-well-formed
    - must: A grant is short-lived. More than 60 seconds gives a warning, and more than an hour an error.
      check: ucp/jwt-grant-well-formed
    - must: The business refuses with invalid_grant a grant that is no JWT, lacks a claim of RFC 7523, expired over five minutes ago, or comes from a provider that it does not list.
      times: 3
      check: ucp/jwt-grant-validated
    - must: It refuses a grant whose aud is not exactly its own issuer.
      check: ucp/jwt-grant-validated
    - must: It refuses a grant that is unsigned, or whose signature fails under the provider's keys where the trace holds them.
      check: ucp/jwt-grant-validated
    - must: It refuses every grant while it cannot fetch those keys.
      unseen: Its fetch of the keys passes between the business and the provider, and it may have them in its cache.
    - must: It takes a grant only once.
      check: ucp/jwt-grant-validated
    - must: It refuses with invalid_grant a grant that lacks one of the required_claims.
      check: ucp/jwt-grant-validated
    - must: It answers invalid_scope if it offers none of the scopes that were asked for.
      check: ucp/jwt-grant-validated
    - must: It answers invalid_grant where the buyer would have to act, as to accept terms.
      unseen: Only the business knows that it needs something of the buyer.
    - must: It neither stores nor forwards a grant.
      unseen: It happens behind the token endpoint.
    - should: It gives no refresh token for a grant.
      check: ucp/jwt-grant-validated
  IdP Requirements:
    - must: A provider publishes metadata with a revocation endpoint, jwks_uri and the token-exchange grant.
      times: 2
      check: ucp/identity-providers-usable
    - must: It gives no grant to a caller that names no client, to a public client for the token of another, or for no business or two. It marks a grant as a JWT in issued_token_type.
      times: 2
      check: ucp/jwt-grant-well-formed
    - must: It gives no grant for a business that the buyer has not authorized.
      unseen: The buyer may have done so at the provider at any earlier time.
  Scopes:
    - must: A scope is a capability's name, a colon and a lower-case word.
      check: ucp/scope-names-well-formed
    - must: The same scopes gate an operation whichever way the token was obtained.
      check: ucp/scopes-enforced
    - must: A policy such as min_acr has the same threshold on both ways.
      unseen: The spec gives the levels no order, and how strongly a buyer signed in on the business's own pages is in no message.
  Error Handling:
    - must: Over REST, a gated operation without a valid token is not served. Its 401 or 403 is 401 identity_required, with a Bearer challenge that says invalid_token if one was sent.
      times: 4
      check: [ucp/identity-challenge, ucp/scopes-enforced, ucp/token-validated]
    - must: The challenge's realm is the issuer.
      times: 2
      check: ucp/identity-challenge
    - must: Over REST, a 401 or 403 for too few scopes is 403 insufficient_scope, with a challenge that names all that are needed.
      times: 3
      check: ucp/identity-challenge
    - must: Neither refusal comes with another status, such as 400 or 404.
      times: 0
    - should: The challenge points to the resource metadata.
      check: ucp/identity-challenge
    - must: The continue_url of a 401 identity_required is no ready-made authorization request.
      check: ucp/challenge-url-is-no-oauth-request
    - must: After insufficient_scope the platform does not link afresh, and asks only for what is missing.
      times: 2
      check: ucp/only-missing-scopes-asked
  Security Considerations:
    - must: A business that serves public clients offers more than client_secret_basic. Whom it serves does not show, so this gives a warning.
      check: ucp/oauth-metadata
    - must: The endpoints in the profile, and those for authorization, tokens and revocation in the server's metadata, are HTTPS.
      check: [ucp/oauth-metadata, ucp/served-over-https]
    - must: The token endpoint refuses a probe's connection over anything older than TLS 1.2.
      times: 0
      check: ucp/oauth-refuses-old-tls
