page: Overview
sections:
  Naming Convention:
    - must: Capabilities and services have reverse-domain names.
      check: ucp/profile-schema
  Spec URL Binding:
    - must: Every capability gives a spec and a schema.
      unseen: The profile's schema makes both optional for a business, so either reading passes.
    - must: Those two URLs lie on the domain of the capability's name.
      check: ucp/namespace-bound
    - must: A platform verifies that they do.
      unseen: It happens inside the platform or on its screen.
  Governance Model:
    - must: Vendors name their capabilities after their own domain, not dev.ucp.
      check: ucp/namespace-reserved
  Service Definition:
    - must: Transport definitions name methods and refer to base schemas, and spell out no payload.
      unseen: It binds the authors of OpenAPI and OpenRPC files, not a running party.
  Endpoint Resolution:
    - must: An endpoint is an HTTPS URL.
      check: ucp/served-over-https
    - should: An endpoint has no slash at its end.
      check: ucp/endpoint-without-slash
  Extensions:
    - should: An extension names a parent that is on offer.
      check: ucp/extension-has-parent
  Schema Composition:
    - must: Requests and answers meet the base schema with the active extensions.
      check: [ucp/request-schema, ucp/response-schema, ucp/vendor-schema-met]
    - must: An extension's schema describes its own additions, under the full name of each parent.
      check: ucp/vendor-schema-usable
    - must: The capabilities that an extension's schema requires are among those that it extends.
      check: ucp/vendor-requires-only-parents
    - must: Both sides drop an extension whose version requirements are not met.
      check: ucp/vendor-requirements-met
    - must: A platform fetches and composes the schemas before it calls.
      unseen: A platform may have them built in or cached.
  Platform Advertisement on Request:
    - must: Each request names the platform's profile, in UCP-Agent or in the meta argument.
      check: ucp/platform-named
  Business Requirements:
    - must: The business fetches and validates the platform's profile, unless it has it.
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
    - must: It works out the capabilities that both sides have.
      check: [ucp/capabilities-negotiated, ucp/capability-version-negotiated, ucp/extensions-negotiated]
    - must: It drops an extension that has no parent left.
      check: ucp/capabilities-negotiated
    - must: Every answer has ucp, with the version and the active capabilities.
      check: [ucp/response-schema, ucp/active-capability-listed]
  Error Codes:
    - must: A missing or malformed profile URL is refused.
      check: ucp/bad-profile-url-refused
    - must: Over Streamable HTTP, a JSON-RPC error in answer to an operation comes with some HTTP error status if it has one of the overview's codes for discovery, version or signature.
      check: ucp/mcp-error-status
    - should: HTTP 429 and 503 say when to try again.
      check: ucp/busy-says-when
  Response Capability Selection:
    - must: An answer lists only capabilities that were negotiated and that bear on the operation.
      check: ucp/capabilities-negotiated
  Authentication Mechanisms:
    - must: Webhooks are signed.
      check: [ucp/webhook-signed, ucp/webhook-signer]
  Identity Binding:
    - must: A caller with a buyer's token is refused if that was issued to another platform than the one that it names.
      check: ucp/token-validated
    - must: So is a caller whose API key or client certificate belongs to another platform.
  Hosting:
    - must: A profile is served over HTTPS.
      check: ucp/served-over-https
    - must: A profile's URL does not redirect.
      check: ucp/profile-not-redirected
    - must: A profile is publicly cacheable for a minute or more.
      check: ucp/profile-cacheable
  Fetching:
    - must: A profile URL that is not HTTPS is refused.
      check: ucp/bad-profile-url-refused
    - must: No redirect is followed on the way to a profile.
      check: ucp/profile-redirect-refused
    - should: A fetched profile is kept for a minute.
      check: ucp/platform-profile-cached
    - must: An unknown key causes no more than one early fetch per origin in that time.
      check: ucp/platform-profile-cached
    - must: A request is refused if its profile cannot be fetched or is invalid.
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
  Credential Flow & PCI Scope:
    - must: No payment credential comes back in an answer.
      check: ucp/credentials-withheld
    - should: Each handler has an id of its own.
      check: ucp/handler-ids-distinct
  Payment Handlers:
    - must: The business narrows its handlers to those that suit the basket.
      check: [ucp/handlers-suit-basket, ucp/handlers-from-profile]
    - must: A platform takes the instruments in the answer as final.
      check: ucp/instrument-available
  Scenario B:
    - must: After a challenge the platform opens continue_url.
      check: ucp/escalation-handed-over
  Security Best Practices:
    - should: The business checks handler_id before it charges.
      check: ucp/unknown-handler-refused
  REST Transport:
    - must: Bodies are sent as application/json.
      check: ucp/answers-are-json
    - must: The usual HTTP verbs and statuses are used.
      check: [ucp/operations-served, ucp/success-status]
  Model Context Protocol:
    - must: The payload of a result is in structuredContent.
      check: ucp/mcp-structured-content
    - should: It is repeated as text, and each tool declares its output.
      check: [ucp/mcp-text-copy, ucp/mcp-output-declared]
  Transport Security:
    - must: All traffic is HTTPS.
      check: [ucp/served-over-https, ucp/continue-url-https]
  Data Privacy:
    - must: Sensitive data is handled as PCI DSS and the GDPR demand.
      unseen: It happens inside the business.
  Signals:
    - must: A signal is not the buyer's own claim.
      unseen: Where a value came from does not show on the wire.
    - must: The key of a signal is a reverse-domain name.
      check: [ucp/request-schema, ucp/response-schema]
  Attribution:
    - must: Attribution affects neither the answer nor the negotiation.
      check: ucp/attribution-changes-nothing
  Protocol Version:
    - must: A profile for an older release lists no further releases.
      check: ucp/older-profile-is-leaf
  Request-Time Validation:
    - must: A platform whose release is not supported gets version_unsupported.
      check: ucp/unsupported-version-refused
    - must: An operation without a shared capability gets capabilities_incompatible.
      check: ucp/unshared-capability-refused
    - must: Every answer names the negotiated release.
      check: ucp/version-negotiated
  Pre-release Versions:
    - must: Versions in a profile are dates, and no draft is advertised.
      check: ucp/profile-schema
  Capability Versions:
    - must: An answer lists only capability versions that suit the negotiated release.
      check: ucp/capability-version-negotiated
  Breaking Changes:
    - must: No member is removed, renamed or retyped within a version.
      check: [ucp/response-schema, ucp/release-shape, ucp/member-names]
