page: Identity linking
sections:
  For Platforms:
    - must: A platform authenticates at the token endpoint in an advertised way.
      check: ucp/client-method-advertised
    - must: It takes the strongest of those that suits it, and a public client holds no secret.
      unseen: Which methods a platform could use, and whether it can keep a secret, does not show.
    - must: It sends the buyer's token as a bearer token.
      check: ucp/token-sent-as-bearer
    - must: It links by authorization code with PKCE S256.
      check: ucp/oauth-request-protected
    - must: It checks state and iss in the redirect, and stops if either is wrong.
      check: ucp/oauth-response-checked
    - must: It asks for no scope beyond those that it derived.
      check: ucp/scopes-minimal
    - must: After insufficient_scope it asks only for what is missing.
      check: ucp/only-missing-scopes-asked
    - must: It revokes the tokens when the buyer unlinks.
      unseen: An unlink is an action on the platform's screen. `ucp/token-fits-call` catches a token that is used after its revocation.
    - must: It ignores settings that it does not know.
      unseen: It happens inside the platform or on its screen.
  For Businesses:
    - must: The business publishes its OAuth metadata, with scopes, client authentication, S256 and iss support.
      check: ucp/oauth-metadata
    - must: It implements the authorization code flow.
      check: [ucp/oauth-code-exchanged, ucp/oauth-bad-request-refused]
    - must: It supports the standard scopes.
      check: ucp/granted-scope-honoured
    - must: Its redirect carries iss, equal to the issuer.
      check: ucp/oauth-response-identified
    - must: It refuses a code without the right verifier, and plain PKCE.
      check: ucp/oauth-code-bound
    - must: It matches redirect_uri exactly, but for the port on loopback.
      check: [ucp/oauth-redirect-exact, ucp/oauth-code-bound]
    - must: It enforces client authentication.
      check: ucp/oauth-client-authenticated
    - must: It validates issuer, audience, expiry, scopes and client of a token on each request.
      check: [ucp/token-validated, ucp/scopes-enforced]
    - must: It revokes tokens on request, a refresh token with its access tokens, and refuses them afterwards.
      check: [ucp/oauth-revocation-holds, ucp/token-validated]
    - must: Scopes have the standard names and form.
      check: ucp/scope-names-well-formed
  Discovery:
    - must: A platform falls back to OpenID discovery only on a 404, and stops on any other failure.
      check: ucp/failed-discovery-stops-linking
    - must: The issuer equals the base of the discovery URL byte for byte.
      check: ucp/oauth-metadata
  Error Handling:
    - must: A gated operation without a valid token gets 401 identity_required, with a Bearer challenge.
      check: ucp/identity-challenge
    - must: Too few scopes get 403 insufficient_scope, naming all that are needed.
      check: ucp/identity-challenge
    - must: continue_url carries no ready-made authorization request.
      check: ucp/challenge-url-is-no-oauth-request
  Security Considerations:
    - must: A business that serves public clients offers more than client_secret_basic.
      check: ucp/oauth-metadata
    - must: The authorization server's endpoints are HTTPS.
      check: ucp/oauth-metadata
    - must: They take nothing older than TLS 1.2.
