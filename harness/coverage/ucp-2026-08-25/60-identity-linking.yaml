page: Identity linking
musts: 119
sections:
  Business-Populated Response Values:
    - must: A guest's new cart or checkout has an email address, first name, last name or phone number in buyer only if the request brought one, or a payment credential. A guest has no cookie, and no bearer token but one that is known to be a platform's own, or to be a buyer's and bad. A checkout that is made from a cart may also have what the cart had, and is judged if the cart was opened in the trace and has no continue_url.
      check: ucp/stored-data-needs-buyer
    - must: A guest's new cart or checkout shows no more different last digits than the request had instruments, no more different street addresses of the type shipping_address than it had destinations and credentials, and no membership that the request did not claim.
      times: 0
      check: ucp/stored-data-needs-buyer
    - must: A later answer to a guest on such a cart or checkout gains no more of these values, by number, than all requests together have brought. Straight after an escalation this is not judged, and after a continue_url only in an update.
      times: 0
      check: ucp/stored-data-needs-buyer
    - must: The business does not show a guest the email address or phone number that it filled in when a signed-in buyer opened the checkout or cart without one, a cart_id or a payment credential, unless a request has repeated it.
      times: 0
      check: ucp/stored-data-needs-buyer
    - must: What a checkout gains at those other times, or from any other cart, is no stored data either.
      times: 0
      unseen: The buyer may have typed it into the business's own pages.
    - must: If a signed-in buyer opens a checkout or cart without an email address, a cart_id or a payment credential, the business does not fill in the email address from a token that is known to be another buyer's.
      check: ucp/stored-data-needs-buyer
    - must: Whatever else it fills in belongs to that buyer, and suits the transaction.
      times: 0
      unseen: Only the business's records say whose a card or an address is.
    - must: The platform takes the business's ids as opaque, and infers no credential from what is displayed.
      times: 2
      unseen: It happens inside the platform.
  For Platforms:
    - must: A platform authenticates at the token endpoint in an advertised way, if the metadata lists any. A request without a credential passes if none or a client certificate is advertised. An assertion passes if private_key_jwt or client_secret_jwt is.
      check: ucp/client-method-advertised
    - must: It takes the strongest method that suits it. A public client uses none, and holds no secret.
      times: 4
      unseen: Which methods a platform could use, and whether it can keep a secret, is in no message.
    - must: A UCP or A2A request that carries a buyer's access token which the trace shows being issued, of seven characters or more, as it is or encoded for a query, has such a token as the bearer token in Authorization.
      check: ucp/token-sent-as-bearer
    - must: If its next step after a UCP call's 401 or 403 whose challenge names scopes is an authorization request, that one or a later one asks for those that it lacks. A 403 is judged where the token's scopes are known, and the new token is not another buyer's.
      times: 3
      check: ucp/only-missing-scopes-asked
    - must: It links by authorization code with PKCE S256, and never with plain or with the password grant. Here and below, a token request is a form with grant_type, and an authorization request is a GET with response_type and client_id in its query and no request or request_uri. Its answer is the first absolute HTTP redirect to its redirect_uri with a code or an error in the query.
      times: 3
      check: ucp/oauth-request-protected
    - must: Its code_verifier belongs to the S256 challenge that it sent.
      check: ucp/oauth-verifier-matches
    - must: It redeems no code whose redirect has another state than it sent, or a wrong or missing iss. It compares iss byte for byte.
      times: 7
      check: ucp/oauth-response-checked
    - must: In an authorization request or with a provider's grant, it asks for no scope with a colon in it but those of config.scopes whose capability both share. An ungated scope of a shared capability gives a warning.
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
    - should: An authorization request has a state, and not that of a request with another challenge.
      check: ucp/oauth-request-protected
  For Businesses:
    - must: The business does not refuse the first use of a sound authorization code within ten seconds as invalid_grant, and a success for it holds a bearer token. It gives no code for a response_type without code, a challenge method without a challenge, or a probe's redirect URI in plain HTTP.
      check: [ucp/oauth-code-exchanged, ucp/oauth-bad-request-refused]
    - must: Its metadata lists the scopes that the profile gates and some methods of client authentication, and promises S256 and iss. It has metadata in the place of RFC 8414 or in that of OpenID, so not both give a 404.
      times: 5
      check: ucp/oauth-metadata
    - must: If the issuer in its server's metadata is on another host, its resource metadata gives no 404.
      check: ucp/resource-metadata-published
    - must: The answer to an authorization request, with a code or an error, has iss, identical to the issuer in the metadata.
      times: 3
      check: ucp/oauth-response-identified
    - must: It gives no tokens for a code that was requested without S256. It refuses a missing or wrong verifier with invalid_grant, or with invalid_client if it has never served that client.
      times: 7
      check: ucp/oauth-code-bound
    - must: It sends no code or error to a probe's redirect_uri that differs from the client's in more than a port on loopback. Only a probe is known to send one that is not registered.
      times: 2
      check: ucp/oauth-redirect-exact
    - must: It does not answer 400 if the last redirect URI that it accepted from a client, at 127.0.0.1 or [::1], comes with another port. Outside a probe, that counts only if the answer says "redirect_uri" or "redirect URI".
      check: ucp/oauth-redirect-exact
    - must: It refuses a token request whose redirect_uri is not that of the authorization request.
      check: ucp/oauth-code-bound
    - must: If the client has a secret, it refuses a probe's token request with a wrong one as invalid_client. With that or invalid_request it refuses one that names no client, or has no credential where every advertised method would show one. A refresh need name none, unless every advertised method would show a credential.
      check: ucp/oauth-client-authenticated
    - must: Over REST and MCP, it serves no gated operation for a token that has alg none, expired over five minutes ago, or is short of a scope, as its claims exp and scope show, or else the answer that issued it. An operation of UCP is gated if the profile lists its well-known scope, and any other request if the config names it. For a location call that scope is its capability's name with :read.
      check: [ucp/token-validated, ucp/scopes-enforced]
    - must: Nor does it for a JWT that is not known to have been issued, and shares its payload or signature with one that was, or fails under the key of its kid at its issuer's jwks_uri.
      times: 0
      check: ucp/token-validated
    - must: Nor does it for a token whose iss is not exactly an issuer of the business. Those are the ones in its server's metadata, in its own tokens and in its resource metadata. If the last names none, the profile's origin is one too.
      times: 0
      check: ucp/token-validated
    - must: Nor does it for a token whose audiences are all URLs of other origins than the endpoint's and the profile's, if the token request asked for that one audience, or the token of another call names the endpoint's origin. Where resource metadata names the resource, such a token of a buyer passes only with the origin of that, of the issuer, or of an audience that the server chose itself.
      times: 0
      check: ucp/token-validated
    - must: Nor does it for a buyer's token of a client that a platform of another origin used first, unless the client id is the caller's profile URL.
      times: 0
      check: ucp/token-validated
    - must: It refuses any other token that is false, or for another shop or platform.
      times: 0
      unseen: What an opaque token stands for, and which shop or platform a bare name means, only the authorization server knows.
    - must: It takes the revocation of a token from the client that got it, under the same Authorization, client_id and client_secret. It may answer unsupported_token_type. A revocation is known by "revok" or "revoc" in its path.
      times: 2
      check: ucp/oauth-revocation-served
    - must: A revoked refresh token gives no new tokens. Over REST and MCP, a revoked access token opens no gated operation. Nor does one that came with a revoked refresh token, or was given for it.
      times: 2
      check: [ucp/oauth-revocation-holds, ucp/token-validated]
    - must: Over REST and MCP, a buyer's sound token with a gated operation's well-known scope gets no Bearer error in WWW-Authenticate, unless that names a further scope. The buyer may have withdrawn a grant unseen, so this gives a warning.
      check: ucp/granted-scope-honoured
  Discovery:
    - must: If its request for RFC 8414 metadata gets no 2xx, a platform tries OpenID discovery for that issuer only after a 404, for the business and for a provider alike.
      times: 4
      check: ucp/failed-discovery-stops-linking
    - must: If it has looked up one server for the business, it asks for no authorization while the latest discovery of that has had a 2xx in neither the place of RFC 8414 nor that of OpenID. A repeated request in the former begins a new discovery.
      check: ucp/failed-discovery-stops-linking
    - must: The metadata's issuer is byte for byte the one that was looked up. The platform asks for no authorization, and for no grant of a provider, by metadata whose issuer differs. An authorization by metadata that states a listed provider's issuer is taken to be that provider's, and is not judged.
      times: 2
      check: [ucp/oauth-metadata, ucp/identity-providers-usable, ucp/failed-discovery-stops-linking]
  Identity Providers:
    - must: The business lists only providers that it trusts.
      unseen: The list is the only statement of its trust.
    - must: It does not list its own authorization server, which is the one in its resource metadata, or else its origin.
      times: 2
      check: ucp/identity-providers-usable
    - must: The platform asks the server of such an entry for no grant.
      check: ucp/identity-chained-properly
    - must: With an oauth2 provider, the business's metadata lists the jwt-bearer grant, and its token endpoint does not call that unsupported.
      times: 2
      check: [ucp/identity-providers-usable, ucp/jwt-grant-validated]
  Accelerated IdP Flow:
    - must: The platform's token exchange at a listed provider has resource or audience, and the same value if both.
      times: 2
      check: ucp/identity-chained-properly
    - must: In an exchange for a JWT, that value is an issuer in the business's server or resource metadata. If the latter names none, the profile's origin passes too.
      times: 0
      check: ucp/identity-chained-properly
    - must: The platform's bearer token is none that a provider gave out, and no buyer's JWT with a provider's iss. The assertion that it sends the business is no access, refresh or ID token that a provider gave out.
      check: ucp/identity-chained-properly
    - must: A grant that a listed provider gives when asked for a JWT is one with the provider's iss, sub, exp, a jti of its own, and as its single aud the business that was asked for. It has a signature, which does not fail under the provider's key of its kid.
      times: 4
      check: ucp/jwt-grant-well-formed
    - must: Such a grant is short-lived. More than 60 seconds from its iat gives a warning, and more than an hour an error.
      check: ucp/jwt-grant-well-formed
    - must: A business that lists an oauth2 provider refuses with invalid_grant an assertion that is not empty and is no JWT, lacks iss, sub, aud, exp or jti, is over five minutes past exp or before nbf, or comes from a provider that it does not list. It may refuse the client instead.
      times: 3
      check: ucp/jwt-grant-validated
    - must: It refuses a grant whose aud is not exactly its own issuer.
      check: ucp/jwt-grant-validated
    - must: It refuses a grant that is unsigned, or whose signature fails under the provider's key of its kid.
      check: ucp/jwt-grant-validated
    - must: It refuses every grant while it cannot fetch those keys.
      unseen: Its fetch of the keys passes between the business and the provider, and it may have them in its cache.
    - must: It takes a grant only once.
      check: ucp/jwt-grant-validated
    - must: It refuses a grant that lacks one of the required_claims.
      check: ucp/jwt-grant-validated
    - must: It answers a sound grant with invalid_scope if scopes_supported has none of the scopes that were asked for. It may refuse the client instead.
      check: ucp/jwt-grant-validated
    - must: So it does if the grant meets the policy of none of them.
      times: 0
      unseen: The spec does not define a policy's members, nor which claims meet them.
    - must: It answers invalid_grant where the buyer would have to act, as to accept terms.
      unseen: Only the business knows that it needs something of the buyer.
    - must: It neither stores nor forwards a grant.
      unseen: It happens behind the token endpoint.
    - should: It gives no refresh token for a sound grant.
      check: ucp/jwt-grant-validated
  IdP Requirements:
    - must: A provider's metadata has a revocation endpoint, jwks_uri and the token-exchange grant. If it has none in the place of RFC 8414, that of OpenID gives no 404.
      times: 2
      check: ucp/identity-providers-usable
    - must: Asked for a JWT, it gives none to a caller that names no client, to a public client for an access token that was requested under another client_id, or for no business or two. It marks a grant as a JWT in issued_token_type.
      times: 2
      check: ucp/jwt-grant-well-formed
    - must: It gives no grant for a business that the buyer has not authorized.
      unseen: The buyer may have done so at the provider at any earlier time.
  Scopes:
    - must: A scope in config.scopes is a name in the reverse-domain form of a capability's, a colon and a lower-case word.
      check: ucp/scope-names-well-formed
    - must: Whichever way a token was obtained, it opens no gated operation over REST or MCP without that operation's scope. A token whose scopes the trace does not show is reported as untested.
      check: ucp/scopes-enforced
    - must: A policy such as min_acr has the same threshold on both ways.
      unseen: The spec gives the levels no order, and how strongly a buyer signed in on the business's own pages is in no message.
  Error Handling:
    - must: Over REST and MCP, a gated operation is not served without a token, or with one that is known to be bad in a way that is listed under For Businesses.
      check: [ucp/scopes-enforced, ucp/token-validated]
    - must: Over REST, the refusal of a missing or bad token is 401 identity_required, with a Bearer challenge that says invalid_token if a token was sent that may be a buyer's. A refusal is an answer below 500 without the resource. It is taken to be about the token if it says identity_required or insufficient_scope, or if the token is missing or known to be bad and it is a 401 or 403 to a platform whose other gated calls are served, with no code about its signature.
      times: 3
      check: [ucp/identity-challenge, ucp/scopes-enforced]
    - must: Over REST, the Bearer challenge of a gated operation's identity_required or insufficient_scope has the issuer as its realm.
      times: 2
      check: ucp/identity-challenge
    - must: Over REST, such a refusal for too few scopes is 403 insufficient_scope, with a challenge that names the operation's well-known scope, or all that the config names.
      times: 3
      check: ucp/identity-challenge
    - must: Over REST, neither refusal comes as 200, 400 or 404. That counts if it says identity_required or insufficient_scope, or if the same shopping request is served with a sound token and the refusal is not for a signature or negotiation.
      times: 0
      check: ucp/identity-challenge
    - should: Those challenges have resource_metadata.
      check: ucp/identity-challenge
    - must: The continue_url of a 401 identity_required is no authorization request with response_type and client_id.
      check: ucp/challenge-url-is-no-oauth-request
    - must: When a 403 insufficient_scope names a scope that the token lacks, the platform's request for it does not ask again for a scope with a colon in it that the token has. That counts if the new token is the same buyer's. If the buyer is not known, it counts if the request is the platform's next step and no later one asks only for what is missing.
      times: 2
      check: ucp/only-missing-scopes-asked
  Security Considerations:
    - must: A business that serves public clients offers more than client_secret_basic. Whom it serves does not show, so this gives a warning.
      check: ucp/oauth-metadata
    - must: The endpoints of the profile's services, and those for authorization, tokens and revocation in the server's metadata, are HTTPS. Plain HTTP passes on loopback.
      check: [ucp/oauth-metadata, ucp/served-over-https]
    - must: The token endpoint refuses a probe's connection over anything older than TLS 1.2.
      times: 0
      check: ucp/oauth-refuses-old-tls
