page: Overview
musts: 155
withoutRow:
  The list of RFC 2119's key words: 2
sections:
  Quantities and units:
    - must: A descriptor of the unit C62 has no scale but 0.
      check: [ucp/request-schema, ucp/response-schema]
    - must: "Arithmetic is exact: a line's subtotal is its price times its quantity, and the totals add up."
      check: [ucp/line-costs-price-times-quantity, ucp/line-priced-by-whole-unit, ucp/totals-add-up]
    - must: A business that cannot give an exact amount within 2^53 - 1 gives an error, and no amount outside that range.
      check: [ucp/response-schema, ucp/line-costs-price-times-quantity]
    - must: A business keeps one identifier for a unit of its own.
      unseen: Whether two identifiers mean one unit is known only to the business. A display text does not identify a unit.
    - must: A platform reads no meaning into a unit that it does not know.
      unseen: What it makes of a unit shows only on its screen.
    - must: A package is a variant that is counted by the piece, and no quantity_unit has an X-prefixed package code.
      times: 2
      check: ucp/measures-consistent
    - must: Every unit descriptor has a display_text.
      check: [ucp/request-schema, ucp/response-schema]
    - must: A platform shows that text for a unit that it does not know.
      unseen: It shows only on the platform's screen.
    - must: A business reports no mismatch of units over display_text or increment.
      times: 2
      check: ucp/other-unit-not-reinterpreted
  Request Constraints:
    - must: A platform that checks a request beforehand validates each constraint, uses it whole, and skips one that it cannot use.
      times: 3
      unseen: The check is optional and advisory. It sends nothing, and the platform may send the request whatever it finds.
    - must: A constraint's path is a valid JSONPath query, also where it was built from data.
      times: 3
      check: ucp/request-constraints-sound
    - must: A constraint on an object that no request has, such as an available instrument, states its path.
      check: ucp/request-constraints-sound
    - must: A constraint that is meant to follow a line through a reordering selects it by its id.
      unseen: A path by position is valid too, and which of the two was meant is not stated.
    - must: Each constraint meets the grammar of request constraints.
      times: 2
      check: ucp/request-constraints-sound
    - must: A constraint's path selects only objects.
      check: ucp/request-constraints-sound
    - must: Constraints on one object do not pin a member to values that exclude each other.
      check: ucp/request-constraints-sound
    - must: The business does not accept an update or a completion that breaks a constraint of its last answer.
      check: ucp/request-constraints-enforced
  Actions:
    - must: A message's path is a JSONPath query.
      check: ucp/message-path-valid
    - must: "An answer lists every outstanding Action: none is missing from one answer and back in a later one."
      check: ucp/action-ids-stable
    - must: With no Action outstanding, the member actions is left out.
      check: ucp/actions-only-while-pending
    - must: A write that an Action has blocked gets the resource, with a recoverable error that selects that one Action.
      check: ucp/blocking-action-named
    - must: A platform ignores the members of an Action that it does not know.
      unseen: A platform may decline any Action, so stopping at one does not show why.
    - must: No two Actions of an answer have the same id.
      check: ucp/action-ids-stable
    - must: An outstanding Action keeps its type and id. A new id for the same config only warns, since it may be a retry.
      check: ucp/action-ids-stable
    - must: Work that replaces other work gets a new id.
      unseen: Whether a changed config is new work, or the same work at a fresh URL, is for its extension to say.
    - must: An id that has left a resource does not come back to it.
      check: ucp/action-ids-stable
    - must: An Action's type belongs to an extension that is active for the operation.
      check: ucp/action-type-negotiated
    - must: A platform runs or loads nothing from a member of an Action that its contract does not name.
      unseen: Which members a vendor's contract names is in its prose, and what a platform runs is in no exchange with the business.
    - must: A platform does not take the end of an Action's interaction for its success.
      unseen: The interaction and the platform's conclusion from it are in no UCP message.
  Naming Convention:
    - must: Capabilities and services have reverse-domain names.
      check: ucp/profile-schema
  Authority Binding:
    - must: The host of a schema URL, reversed, is the name of its capability, service or handler, or a prefix of whole labels.
      check: ucp/namespace-bound
    - must: Every capability has a schema.
      check: ucp/profile-schema
    - must: A spec URL is HTTPS.
      times: 2
      check: ucp/namespace-bound
    - must: A schema URL parses, is HTTPS, has no userinfo, and names a domain of two labels or more.
      times: 4
      check: ucp/namespace-bound
    - must: A platform does not fetch a schema that fails these tests, nor call a capability or pay through a handler that has such a schema.
      times: 4
      check: ucp/rejected-entry-unused
    - must: A platform follows no redirect to a schema.
      check: ucp/rejected-entry-unused
  Governance Model:
    - must: A name under dev.ucp is one that the release defines. Another only warns, since a release may be amended.
      check: ucp/namespace-reserved
  Services:
    - must: The OpenAPI and OpenRPC files name methods and refer to base schemas, and spell out no payload. Those of UCP's own services lie on ucp.dev, and a vendor's are not read.
      times: 3
    - must: An endpoint is an HTTPS URL.
      check: ucp/served-over-https
    - should: An endpoint does not end in a slash.
      check: ucp/endpoint-without-slash
  Schema Composition:
    - must: "An extension's schema describes what the extension adds: it compiles, and the bodies meet it."
      times: 2
      check: [ucp/vendor-schema-usable, ucp/vendor-schema-met]
    - must: It has a $defs entry under the full name of each parent.
      times: 3
      check: ucp/vendor-schema-usable
    - must: The capabilities that it requires are among those entries.
      check: ucp/vendor-requires-only-parents
    - must: An answer lists no extension whose version requirements are not met.
      check: ucp/vendor-requirements-met
    - must: A platform fetches and composes the schemas before it calls.
      times: 3
      unseen: A platform may have them built in or cached. Only the outcome shows, which the next row covers.
    - must: Requests and answers meet the base schema with the active extensions.
      times: 0
      check: [ucp/request-schema, ucp/response-schema, ucp/vendor-schema-met]
  Profile Structure:
    - must: A profile has services and payment_handlers, even if they are empty.
      check: ucp/profile-schema
    - must: Its keys are in keys, and not in signing_keys alone.
      check: ucp/release-shape
  The ucp Protocol Namespace:
    - must: No schema defines a field of its own named ucp, so within lines, totals, buyer, context, order, adjustments, fulfillment, discounts, payment, products, messages, links and policies that member is always an object.
      check: ucp/protocol-member-sound
    - must: A business does not refuse a request or a profile over an unknown member of ucp, or over ucp.ucp.
      times: 4
      check: ucp/unknown-input-ignored
    - must: No ucp member holds data under an extension's name.
      check: ucp/protocol-member-sound
    - must: No ucp member holds another.
      check: ucp/protocol-member-sound
    - must: A business does not refuse a request over a key named ucp in attribution, which is plain data.
      check: [ucp/attribution-changes-nothing, ucp/unknown-input-ignored]
    - must: A platform ignores those members too.
      times: 0
      unseen: A platform that makes no further call does not say why.
    - must: A resolver of schemas validates ucp wherever it may stand.
      unseen: It binds a tool, whose output is in no message.
  map_order:
    - must: An entry names a map that is there, and only keys of that map.
      times: 2
      check: ucp/protocol-member-sound
    - must: It names no key twice.
      check: ucp/protocol-member-sound
    - must: A business does not refuse a platform's profile over a faulty entry.
      times: 2
      check: ucp/unknown-input-ignored
    - must: Nobody goes by the order of members. A reader skips a faulty entry, takes the first of a repeated key, and keeps unlisted keys.
      times: 5
      unseen: The order is a suggestion that a platform may overrule, and shows only on its screen.
  Platform Advertisement on Request:
    - must: "Each request names the platform's profile: in UCP-Agent as a dictionary, or over MCP in meta."
      times: 4
      check: ucp/platform-named
  Negotiation Protocol:
    - must: "A platform rejects a capability whose schema is not on its domain: it neither fetches that schema nor calls the capability."
      times: 2
      check: ucp/rejected-entry-unused
    - must: "The business fetches and validates the platform's profile: it serves no platform whose profile is unreachable, or lacks its version, services or payment_handlers."
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
    - must: It lists only what both profiles have, and no extension without its parent.
      times: 2
      check: [ucp/capabilities-negotiated, ucp/capability-version-negotiated]
    - must: Every answer has ucp with a version. One that does not list its capability only warns, since the schema allows that.
      check: [ucp/response-schema, ucp/active-capability-listed]
    - must: Over Streamable HTTP, UCP's errors of discovery and signature come with an HTTP error status.
      check: ucp/mcp-error-status
    - must: An answer lists only the capabilities that bear on its operation.
      check: ucp/capabilities-negotiated
    - should: HTTP 429 and 503 say when to try again.
      check: ucp/busy-says-when
  Identity & Authentication:
    - must: Webhooks are signed.
      check: ucp/webhook-signed
    - must: A caller is refused whose buyer's token was issued to another platform, or whose only credential is a signature by no key of its profile. Of a business that verifies no signatures, that only warns.
      check: [ucp/bad-signature-refused, ucp/token-validated]
    - must: So is a caller whose API key or client certificate belongs to another platform.
      unseen: To whom a key or a certificate was issued is agreed out of band, and is in no message.
  Hosting:
    - must: Profiles and schemas are served over HTTPS.
      check: [ucp/served-over-https, ucp/artifacts-hosted, ucp/namespace-bound]
    - must: A profile's URL does not redirect.
      check: [ucp/profile-not-redirected, ucp/artifacts-hosted]
    - must: Profiles, and the schemas that were fetched, are publicly cacheable for a minute or more, and are not private, no-store or no-cache.
      times: 2
      check: [ucp/profile-cacheable, ucp/artifacts-hosted]
  Fetching:
    - must: A business refuses a profile URL that is not HTTPS.
      check: ucp/bad-profile-url-refused
    - must: It follows no redirect to a profile.
      check: ucp/profile-redirect-refused
    - must: It fetches a profile early at most once in a minute. A third fetch only warns, since caching at all is a SHOULD.
      check: ucp/platform-profile-cached
    - must: It serves no request whose profile URL has a private or link-local IP address. No probe sends one, so only other traffic shows this.
      check: ucp/bad-profile-url-refused
    - must: Nor one whose host name resolves to such an address.
      times: 0
      unseen: What a name resolves to at the business is in no message.
    - must: It refuses a request whose profile cannot be fetched, is no JSON, or lacks its version, services or payment_handlers.
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
    - must: It refuses one whose profile breaks the schema in any other way. Such a profile is reported against the platform only.
      times: 0
  Identity Resolution Algorithm:
    - must: A signature tagged web-bot-auth has the parameters of Web Bot Auth, and its Signature-Agent is an HTTPS URL.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: A business refuses a request whose only credential is such a signature, if its keyid is not the key's thumbprint. Of one that verifies no signatures, this only warns.
      check: ucp/bad-signature-refused
    - must: A signature covers the method, authority, path, query, body, idempotency key and Signature-Agent. Leaving out UCP-Agent only warns, as the spec's examples do it.
      check: [ucp/signature-coverage, ucp/web-bot-auth-complete]
    - must: A business refuses a request whose only credential is a signature that covers less, with the same two exceptions.
      times: 0
      check: ucp/bad-signature-refused
    - must: A request is not refused for its signature while one of its signatures is a sound ES256 one.
      check: ucp/good-signature-accepted
    - must: Keys from two different URLs are not taken for one identity.
      unseen: Either may suffice by the verifier's own policy, and its answer does not say whom it took the caller for.
  Payment Architecture:
    - must: No token, card number or cryptogram that a request brought comes back in an answer. Under split payments the instrument's own credential may, as in the spec's examples.
      check: ucp/credentials-withheld
    - must: A checkout offers no handler that cannot pay for its items, where the config names such a pair.
      check: ucp/handlers-suit-basket
    - must: A platform pays only with a handler and a type of instrument that the answer lists.
      check: ucp/instrument-available
    - must: Without split payments, a completion with several instruments or none is refused with payment_failed. HTTP 400 only warns.
      times: 2
      check: ucp/one-instrument
    - must: A platform that ends its task on a challenge has given the buyer its continue_url.
      check: ucp/escalation-handed-over
    - should: A platform sends no card number.
      check: ucp/raw-card-not-sent
  Transport Layer:
    - must: Over REST, requests and answers are sent as application/json.
      check: [ucp/answers-are-json, ucp/requests-are-json]
    - must: Each operation is served under its usual HTTP verb.
      check: ucp/operations-served
    - must: "The usual statuses are used: 200 for a business outcome, and no 5xx for a bad request. Another 2xx, or that 5xx, only warns."
      check: [ucp/outcome-is-no-transport-error, ucp/success-status, ucp/invalid-request-refused]
    - must: Over MCP the payload is in structuredContent.
      check: ucp/mcp-structured-content
    - should: It is repeated as text, and each tool declares its output.
      check: [ucp/mcp-text-copy, ucp/mcp-output-declared]
  Policies:
    - must: A platform presents a policy of an unknown type by its description.
      unseen: Presenting a policy is optional, and shows only on the platform's screen.
    - must: A platform does not merge policies of one type.
      unseen: What it makes of them shows only on its screen.
    - must: No two policies of one type tie for a node.
      check: ucp/policies-unambiguous
    - must: Each target of a policy is a JSONPath query.
      times: 0
      check: ucp/policies-unambiguous
    - must: A policy has a description.
      check: ucp/response-schema
    - must: A warning that repeats a policy's text as a disclosure has that policy's type for its code.
      check: ucp/disclosure-pairs-with-policy
    - must: A policy that has to be shown has such a warning.
      times: 0
      unseen: Which policies have to be shown is the business's own decision, and the warning is the only sign of it.
    - must: A disclosure does not repeat the text of a policy that another overrules at its node.
      check: ucp/disclosure-pairs-with-policy
    - must: In other words too, it agrees with the policy that governs.
      times: 0
      unseen: Whether two texts agree takes a reader's judgement.
    - should: A disclosure that names a type of policy has a policy of that type behind it.
      check: ucp/disclosure-pairs-with-policy
  Security:
    - must: Profiles, endpoints and continue_url are HTTPS.
      check: [ucp/served-over-https, ucp/continue-url-https]
    - must: Sensitive data is handled as PCI DSS and the GDPR demand.
      unseen: It is about storage and process inside each party.
    - must: A signal is not the buyer's own claim.
      unseen: Where a platform got a value does not show in the value.
    - must: The key of a signal is a reverse-domain name.
      check: [ucp/request-schema, ucp/response-schema]
    - must: Attribution changes neither a new checkout's terms nor its capabilities.
      check: ucp/attribution-changes-nothing
  Protocol Version:
    - must: A platform does not go on with a profile from supported_versions that states another release than its key.
      times: 2
      check: ucp/rejected-entry-unused
    - must: A profile for an older release lists no further releases.
      check: ucp/older-profile-is-leaf
    - must: A platform that speaks a later release than the business gets version_unsupported.
      times: 3
      check: ucp/unsupported-version-refused
    - must: One that speaks an older release which the business does not list is not answered in another release.
      times: 0
      check: ucp/version-negotiated
    - must: An operation without a shared capability gets capabilities_incompatible.
      check: ucp/unshared-capability-refused
    - must: Every answer with a resource names the negotiated release.
      check: ucp/version-negotiated
    - must: The versions in a profile are dates, so no draft is advertised.
      times: 3
      check: ucp/profile-schema
    - must: An answer lists each capability at the version that both profiles of the negotiated release list.
      times: 2
      check: [ucp/capability-version-negotiated, ucp/capabilities-negotiated]
  Component Versioning and Release Snapshots:
    - must: UCP certifies a release again before it publishes an amendment.
      unseen: It binds the publishers of the spec.
    - must: Every dev.ucp service and capability in a profile has the profile's date.
      check: ucp/entries-dated
    - must: A platform does not call a capability whose entry has another date, nor send fulfillment, discounts, consent or AP2 under such an entry.
      check: ucp/rejected-entry-unused
    - must: It uses no service, and no other extension, whose entry has another date.
      times: 0
