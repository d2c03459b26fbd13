page: Overview
musts: 155
withoutRow:
  The list of RFC 2119's key words: 2
sections:
  Quantities and units:
    - must: A descriptor of the unit C62 has no scale but 0.
      check: [ucp/request-schema, ucp/response-schema]
    - must: The totals add up, and in a cart or checkout a line's subtotal is its price times its quantity. At scale 0 a difference only warns if a discount, a warning or the line's total may explain it.
      check: [ucp/line-costs-price-times-quantity, ucp/line-priced-by-whole-unit, ucp/totals-add-up]
    - must: The arithmetic is exact on an order's lines too, and on a line that has a parent.
      times: 0
    - must: No amount in an answer lies beyond 2^53 - 1.
      check: ucp/response-schema
    - must: A business whose result would lie beyond that gives an error, and no approximate or wrapped amount.
      times: 0
    - must: A business keeps one identifier for a unit of its own.
      unseen: Whether two identifiers mean one unit is known only to the business. A display text does not identify a unit.
    - must: A platform reads no meaning into a unit that it does not know.
      unseen: What it makes of a unit shows only on its screen.
    - must: No quantity_unit in an answer has an X-prefixed package code.
      check: ucp/measures-consistent
    - must: A package is a variant that is counted by the piece.
    - must: Every unit descriptor has a display_text.
      check: [ucp/request-schema, ucp/response-schema]
    - must: A platform shows that text for a unit that it does not know.
      unseen: It shows only on the platform's screen.
    - must: A request with the unit and scale of its items gets no error whose code names a unit or a basis, whatever its display_text and increment.
      times: 2
      check: ucp/other-unit-not-reinterpreted
    - must: Neither party matches or converts units by those two members in any other way.
      times: 0
  Request Constraints:
    - must: A platform that checks a request beforehand validates each constraint, uses it whole, and skips one that it cannot use.
      times: 3
      unseen: The check is optional and advisory. It sends nothing, and the platform may send the request whatever it finds.
    - must: A constraint's path is a valid JSONPath query, also where it was built from data.
      times: 3
      check: ucp/request-constraints-sound
    - must: A constraint states its path if it stands within ucp (as on an available instrument), totals, links, messages, actions, policies, order, applied, options or available_methods.
      check: ucp/request-constraints-sound
    - must: So does any other whose place in the answer is not that of its object in the request.
      times: 0
    - must: A constraint that is meant to follow a line through a reordering selects it by its id.
      unseen: A path by position is valid too, and which of the two was meant is not stated.
    - must: Each constraint meets the grammar of request constraints.
      times: 2
      check: ucp/request-constraints-sound
    - must: A constraint's path selects only objects, in the next request and in an update that changes nothing.
      check: ucp/request-constraints-sound
    - must: Constraints on one object of those requests do not pin a member to values that exclude each other.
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
    - must: An error about Actions on a checkout or cart is recoverable and selects one Action. A refusal that names an Action holds the resource, and a completion that only an Action holds up has such an error.
      check: ucp/blocking-action-named
    - must: A create or an update that an Action has blocked has such an error too.
      times: 0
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
    - must: An Action's type lies in the domain of an extension that is active for the operation, and a vendor's schema without outside references names it. The two types of payment authentication need that extension.
      check: ucp/action-type-negotiated
    - must: Any other type under dev.ucp is one that an active extension declares.
      times: 0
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
    - must: Nor does it use a service or a vendor's extension that has such a schema.
      times: 0
    - must: A platform follows no redirect to a schema.
      check: ucp/rejected-entry-unused
  Governance Model:
    - must: A capability under dev.ucp in the business's profile is one that the release defines. Another only warns, since a release may be amended.
      check: ucp/namespace-reserved
    - must: The same holds in a platform's profile, and a vendor's name lies in that vendor's own domain.
      times: 0
  Services:
    - must: The OpenAPI and OpenRPC files name methods and refer to base schemas, and spell out no payload. Those of UCP's own services lie on ucp.dev, and a vendor's are not read.
      times: 3
    - must: An endpoint in the business's profile is an HTTPS URL.
      check: ucp/served-over-https
    - should: An endpoint does not end in a slash.
      check: ucp/endpoint-without-slash
  Schema Composition:
    - must: The schema of a vendor's extension compiles, and the bodies meet it.
      check: [ucp/vendor-schema-usable, ucp/vendor-schema-met]
    - must: It declares every type and member that the extension adds, by allOf.
    - must: It has a $defs entry under the full name of each parent.
      times: 3
      check: ucp/vendor-schema-usable
    - must: The capabilities that it requires are among those entries.
      check: ucp/vendor-requires-only-parents
    - must: An answer lists no extension of a vendor whose version requirements are not met.
      check: ucp/vendor-requirements-met
    - must: A platform uses no such extension.
      times: 0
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
    - must: Within lines, totals, buyer, context, order, adjustments, fulfillment, discounts, payment, products, messages, links and policies, a member named ucp is an object, except in a dictionary such as display.
      check: ucp/protocol-member-sound
    - must: No vendor's schema defines a field of its own named ucp.
      times: 0
    - must: "A business ignores an unknown member of ucp, and ucp.ucp: no error's path points at one, a profile with one is not called profile_malformed, and a new checkout with one at its root comes out as the same one without."
      times: 4
      check: ucp/unknown-input-ignored
    - must: It refuses no other request over such a member, also where the error does not point at it.
      times: 0
    - must: No ucp member holds data under an extension's name.
      check: ucp/protocol-member-sound
    - must: No ucp member holds another.
      check: ucp/protocol-member-sound
    - must: A key named ucp in attribution is plain data, so a new checkout with one comes out as the same one without.
      check: [ucp/attribution-changes-nothing, ucp/unknown-input-ignored]
    - must: A platform ignores those members too.
      times: 0
      unseen: A platform that makes no further call does not say why.
    - must: A resolver of schemas validates ucp wherever it may stand.
      unseen: It binds a tool, whose output is in no message.
  map_order:
    - must: In a profile or an answer, an entry names a map that is there, and only keys of that map.
      times: 2
      check: ucp/protocol-member-sound
    - must: It names no key twice.
      check: ucp/protocol-member-sound
    - must: An entry in a request keeps to these two rules.
      times: 0
    - must: A business does not call a platform's profile profile_malformed over a faulty entry.
      times: 2
      check: ucp/unknown-input-ignored
    - must: A platform rejects no profile or answer over one.
      times: 0
    - must: Nobody goes by the order of members. A reader skips a faulty entry, takes the first of a repeated key, and keeps unlisted keys.
      times: 5
      unseen: The order is a suggestion that a platform may overrule, and shows only on its screen.
  Platform Advertisement on Request:
    - must: "Each request for a checkout, a cart, an order or the catalog names the platform's profile: in UCP-Agent as a dictionary, or over MCP in meta."
      times: 4
      check: ucp/platform-named
    - must: So does a request for locations, and the rules below on fetching that profile and on negotiation hold for it too.
      times: 0
  Negotiation Protocol:
    - must: "A platform rejects a capability whose schema is not on its domain: it neither fetches that schema nor calls the capability."
      times: 2
      check: ucp/rejected-entry-unused
    - must: "The business fetches and validates the platform's profile: it serves no platform whose profile is unreachable, or lacks its version, services or payment_handlers."
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
    - must: An answer with a checkout, cart, order or catalog result lists only what both profiles have, and no extension whose parent they do not share.
      times: 2
      check: [ucp/capabilities-negotiated, ucp/capability-version-negotiated]
    - must: So does an error envelope, or an answer about locations.
      times: 0
    - must: Every business outcome has ucp with a version. One that does not list its capability only warns, since the schema allows that.
      check: [ucp/response-schema, ucp/active-capability-listed]
    - must: Over Streamable HTTP, UCP's errors of discovery and signature come with an HTTP error status.
      check: ucp/mcp-error-status
    - must: That status is the one that REST has for the error, and other errors, such as a rate limit, have theirs too.
      times: 0
    - must: An answer lists only the capabilities that bear on its operation.
      check: ucp/capabilities-negotiated
    - should: HTTP 429 and 503 say when to try again.
      check: ucp/busy-says-when
  Identity & Authentication:
    - must: Webhooks are signed.
      check: ucp/webhook-signed
    - must: A caller is refused whose only credential is a signature by no key of its profile. Of a business that verifies no signatures, that only warns. An operation that a scope gates is refused if the buyer's token was issued to another platform.
      check: [ucp/bad-signature-refused, ucp/token-validated]
    - must: An operation that no scope gates is refused with such a token too.
      times: 0
    - must: A caller is refused whose API key or client certificate belongs to another platform.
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
    - must: It serves no request whose profile URL redirects.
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
    - must: A platform, too, fetches a profile only over HTTPS, follows no redirect to it, and refuses a special-use address.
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
    - must: A request gets none of the signature errors while one of its signatures is a sound ES256 one that covers UCP-Agent.
      check: ucp/good-signature-accepted
    - must: Keys from two different URLs are not taken for one identity.
      unseen: Either may suffice by the verifier's own policy, and its answer does not say whom it took the caller for.
  Payment Architecture:
    - must: No token, card number or cryptogram that a request brought comes back as a value in an answer. One of under 16 characters counts only in a member named token, number or cryptogram. Under split payments the instrument's own credential may come back, as in the spec's examples.
      check: ucp/credentials-withheld
    - must: No credential comes back inside a longer text, and no other secret member of one comes back.
      times: 0
    - must: A checkout offers no handler that cannot pay for its items, where the config names such a pair.
      check: ucp/handlers-suit-basket
    - must: The handlers also suit the rest of the checkout, such as its address.
      times: 0
    - must: Where the answer lists handlers, a platform completes only with one of them, and with a type of instrument that it lists.
      check: ucp/instrument-available
    - must: Without split payments, a completion that lists several instruments is refused, and on a ready checkout with payment_failed. So is one with an empty list, if the checkout holds no instrument. A transport error without that code only warns.
      times: 2
      check: ucp/one-instrument
    - must: So is a completion that has no list of instruments, if the checkout holds none.
      times: 0
    - must: A platform that ends its task on a challenge has given the buyer its continue_url. This needs its words to the buyer, which a recording lacks.
      check: ucp/escalation-handed-over
    - should: A platform sends no card number.
      check: ucp/raw-card-not-sent
  Transport Layer:
    - must: Over REST, requests and business outcomes are sent as application/json.
      check: [ucp/answers-are-json, ucp/requests-are-json]
    - must: So are transport errors, and the requests and answers for locations.
      times: 0
    - must: Each operation is served under its usual HTTP verb.
      check: ucp/operations-served
    - must: A platform sends each operation under that verb.
      times: 0
    - must: A standard error such as out_of_stock, a decline or an unknown id does not come with an HTTP error status, though 404 for a checkout only warns. A resource with another 2xx than its usual one warns, and so does a 5xx for a bad request.
      check: [ucp/outcome-is-no-transport-error, ucp/success-status, ucp/invalid-request-refused]
    - must: An outcome with any other code comes with HTTP 200 too.
      times: 0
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
    - must: A disclosure whose content is a policy's plain description has that policy's type for its code.
      check: ucp/disclosure-pairs-with-policy
    - must: A policy that has to be shown has such a warning.
      times: 0
      unseen: Which policies have to be shown is the business's own decision, and the warning is the only sign of it.
    - must: A disclosure's content is not the plain description of a policy that another overrules at its node.
      check: ucp/disclosure-pairs-with-policy
    - must: In other words too, it agrees with the policy that governs.
      times: 0
      unseen: Whether two texts agree takes a reader's judgement.
    - should: A disclosure that names a type of policy has a policy of that type behind it.
      check: ucp/disclosure-pairs-with-policy
  Security:
    - must: Profiles, endpoints and continue_url are HTTPS.
      check: [ucp/served-over-https, ucp/continue-url-https]
    - must: Every call and every webhook goes over HTTPS, whatever the profile says.
      times: 0
    - must: Sensitive data is handled as PCI DSS and the GDPR demand.
      unseen: It is about storage and process inside each party.
    - must: A signal is not the buyer's own claim.
      unseen: Where a platform got a value does not show in the value.
    - must: The key of a signal is a reverse-domain name.
      check: [ucp/request-schema, ucp/response-schema]
    - must: Attribution changes neither the terms nor the capabilities of a new checkout, beside the same one without it.
      check: ucp/attribution-changes-nothing
    - must: It changes no other answer.
      times: 0
  Protocol Version:
    - must: A platform does not go on with a profile from supported_versions that states another release than its key.
      times: 2
      check: ucp/rejected-entry-unused
    - must: A profile for an older release lists no further releases.
      check: ucp/older-profile-is-leaf
    - must: A platform that speaks a later release than the business is refused. Another code than version_unsupported only warns.
      times: 3
      check: ucp/unsupported-version-refused
    - must: One that speaks an older release which the business does not list is not answered in another release.
      times: 0
      check: ucp/version-negotiated
    - must: An operation without a shared capability is refused. Another code than capabilities_incompatible, or the version_unsupported of the spec's examples, only warns.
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
