page: Overview
musts: 155
withoutRow:
  The list of RFC 2119's key words: 2
sections:
  Quantities and units:
    - must: A descriptor of the unit C62 has no scale but 0.
      check: [ucp/request-schema, ucp/response-schema, ucp/webhook-complete]
    - must: At the root of an answer, the entries of totals add up to the total. In a cart or checkout without a bundle, a line's subtotal is its price times its quantity. At scale 0 a difference only warns if a discount, a warning or the line's total may explain it.
      check: [ucp/line-costs-price-times-quantity, ucp/line-priced-by-whole-unit, ucp/totals-add-up]
    - must: "No subtotal of a line without a scale, other than 0, misses its price times its quantity as an overflow or a float would: by a multiple of 2^31, by one minor unit, or by less than one part in 2^22. This holds in an order or a bundle too."
      times: 0
      check: ucp/arithmetic-exact
    - must: No amount that UCP defines lies beyond 2^53 - 1 in an answer or a webhook. The members of an extension count only in an answer for which it is active.
      check: [ucp/response-schema, ucp/webhook-complete]
    - must: Where a line's price times its quantity, or the sum of the subtotals of the lines without a parent, lies beyond 2^53 - 1, the business states no subtotal for it but 0 beside an error.
      times: 0
      check: [ucp/arithmetic-exact, ucp/response-schema]
    - must: An item whose unit keeps its display text and scale keeps that unit's identifier from one answer to the next.
      check: ucp/unit-named-soundly
    - must: Different items with the same unit have the same identifier for it.
      times: 0
      unseen: Whether two identifiers mean one unit is known only to the business. A display text does not identify a unit.
    - must: A platform reads no meaning into a unit that it does not know.
      unseen: What it makes of a unit shows only on its screen.
    - must: No variant or line in an answer has an X-prefixed package code for its quantity_unit.
      check: ucp/measures-consistent
    - must: Nor has one the unit box, case, pack, package, carton, crate, bag, bottle or pallet, or the code BX, CS, PK or BG.
      check: ucp/unit-named-soundly
    - must: No other unit of the business's own stands for a package.
      times: 0
      unseen: Such an identifier is opaque, and only the business knows what it stands for.
    - must: Every unit descriptor has a display_text.
      check: [ucp/request-schema, ucp/response-schema, ucp/webhook-complete]
    - must: A platform shows that text for a unit that it does not know.
      unseen: It shows only on the platform's screen.
    - must: A request that names no cart, and states the unit and scale of its items, each on one line, gets no checkout or cart with a new error whose code has the word unit or basis, whatever its display_text and increment. A code that also names an increment, a limit, stock or a price passes.
      times: 2
      check: ucp/other-unit-not-reinterpreted
    - must: An item's only line is not taken without a warning or an error if it states another unit or scale than the business has given, even with the same display_text.
      times: 0
      check: ucp/other-unit-not-reinterpreted
    - must: A platform neither matches nor converts units by display_text or increment.
      times: 0
      unseen: A request shows the quantity that it arrived at, and not how.
  Request Constraints:
    - must: A platform that checks a request beforehand validates each constraint, uses it whole, and skips one that it cannot use.
      times: 3
      unseen: The check is optional and advisory. It sends nothing, and the platform may send the request whatever it finds.
    - must: In an answer with a checkout, cart, order or catalog result, a constraint's path is a JSONPath query, also where it was built from data.
      times: 3
      check: ucp/request-constraints-sound
    - must: "Such a constraint states its path if it stands where no request has an object: within ucp (as on an available instrument), totals, links, messages, actions, policies, order, applied, options, available_methods, products, pagination, unit_price, loyalty, terms, adjustments, expectations or events."
      check: ucp/request-constraints-sound
    - must: Any other constraint states its path if it is meant for another object than the one at its place.
      times: 0
      unseen: The answer does not say which objects were meant, and a path may select none.
    - must: A constraint that is meant to follow a line through a reordering selects it by its id.
      unseen: A path by position is valid too, and which of the two was meant is not stated.
    - must: Each constraint in an answer with a checkout, cart, order or catalog result meets the grammar of request constraints.
      times: 2
      check: ucp/request-constraints-sound
    - must: The path of a constraint on a checkout or cart selects only objects in the next request. Here and in the next two rows, a path that may be costly is not evaluated, such as one with match(), search() or a $ inside a filter.
      check: ucp/request-constraints-sound
    - must: Outside anyOf, the constraints whose paths select one object of that request do not pin a member that it has, or that they require, to values that exclude each other.
      check: ucp/request-constraints-sound
    - must: An update that breaks a constraint of the last answer gets an error, or another value in that place. A completion that breaks one is not accepted without an error. Of a completion's own members only payment counts, since the spec's example requires discounts of a next request that is an update.
      check: ucp/request-constraints-enforced
  Actions:
    - must: The path of a message in a business outcome is a JSONPath query.
      check: [ucp/message-path-valid, ucp/response-schema]
    - must: No outstanding Action is missing from one answer about a checkout or cart and back under its id in a later one.
      check: ucp/action-ids-stable
    - must: No outstanding Action is missing from every answer.
      times: 0
      unseen: Only an answer shows that there is such work.
    - must: On a checkout, cart or catalog result, actions is not empty and has no empty list. A checkout that is ready, completed or canceled has no actions.
      check: [ucp/actions-only-while-pending, ucp/response-schema]
    - must: On a checkout or cart, an error whose path begins with $.actions or $['actions'] is recoverable and selects one Action. An answer with such a path holds the resource. A checkout that a failed completion shows with Actions outstanding, and with no error about anything else, has such an error.
      check: ucp/blocking-action-named
    - must: So has a create or an update with Actions outstanding, if it has a new error without a path whose code has the word action, verify, authenticate, challenge or 3ds, and whose severity does not call for the buyer. A code about an address, a postal code, an email, a phone or a CVC counts only if an Action's type names that too. Such an error is also due to a create or an update that names no cart, loses an item and gains none beside a new Action, and has no message that may be about its lines.
      times: 0
      check: ucp/blocking-action-named
    - must: A platform ignores the members of an Action that it does not know.
      unseen: A platform may decline any Action, so stopping at one does not show why.
    - must: No two Actions of a checkout, cart or catalog result have the same id.
      check: ucp/action-ids-stable
    - must: From one answer about a checkout or cart to the next, an Action's id keeps its type. A new id for the same type and config only warns, since it may be a retry.
      check: ucp/action-ids-stable
    - must: Work that replaces other work gets a new id.
      unseen: Whether a changed config is new work, or the same work at a fresh URL, is for its extension to say.
    - must: An id that has left a checkout or cart does not come back to it.
      check: ucp/action-ids-stable
    - must: On a checkout, cart or catalog result, an Action's type lies in the domain of an extension that is active for the operation, and a vendor's schema without outside references names it. The two types of payment authentication need that extension.
      check: ucp/action-type-negotiated
    - must: No type under dev.ucp but those two appears there, unless an extension is active that a later amendment may have brought.
      times: 0
      check: ucp/action-type-negotiated
    - must: A platform does not GET a URL that an answer has only in a member of an Action beside config.
      check: ucp/unknown-input-ignored
    - must: It runs nothing from such a member, and loads or runs nothing from a member of config that the contract does not name.
      times: 0
      unseen: Which members a vendor's contract names is in its prose, and what a platform runs is in no exchange.
    - must: A platform does not take the end of an Action's interaction for its success.
      unseen: The interaction and the platform's conclusion from it are in no UCP message.
  Naming Convention:
    - must: The capabilities and services in a profile have reverse-domain names of three labels or more.
      check: [ucp/profile-schema, ucp/namespace-bound]
  Authority Binding:
    - must: In a profile, or an answer to a platform that names its profile, the host of a schema URL, reversed, is the name of its capability, service or handler, or a prefix of whole labels.
      check: ucp/namespace-bound
    - must: Every capability in a profile has a schema.
      check: ucp/profile-schema
    - must: A spec URL there is HTTPS.
      times: 2
      check: ucp/namespace-bound
    - must: A schema URL there parses, is HTTPS, has no userinfo, and names a domain of two labels or more.
      times: 4
      check: ucp/namespace-bound
    - must: A platform does not fetch a schema that fails these tests in the business's profile, unless a sound entry or the profile of an older release names it too. If one of UCP's capabilities or a handler has only such a schema there, it neither calls an operation of that capability nor pays under the id which the profile gives that handler.
      times: 4
      check: ucp/rejected-entry-unused
    - must: Nor does it call one of UCP's operations over REST, MCP or A2A, if each entry of the service for that transport has such a schema. It sends no member that nothing else defines and that is named after such an extension of a vendor, or is a field of its schema.
      times: 0
      check: ucp/rejected-entry-unused
    - must: A platform follows no redirect from a schema that the business's profile names, unless the profile of an older release names it too.
      check: ucp/rejected-entry-unused
  Governance Model:
    - must: A capability under dev.ucp in either party's profile is one that the release defines. Another only warns, since a release may be amended.
      check: [ucp/namespace-reserved, ucp/entries-dated]
    - must: A vendor's capability in a profile is named after the domain that serves its schema.
      times: 0
      check: ucp/namespace-bound
  Services:
    - must: A vendor's OpenAPI or OpenRPC file in JSON, as the business's profile names it, spells out no property of a request body or a 2xx answer, or in OpenRPC of a param or a result, in place or under components. The param meta, embedded messages, and a component with meta, error, problem or auth in its name pass, as in UCP's own files. A URL with a fragment is passed over.
      times: 3
      check: ucp/vendor-schema-usable
    - must: UCP's own files are as thin.
      times: 0
      unseen: It binds the publishers of the spec.
    - must: The endpoint of a service in the business's profile is an HTTPS URL, or is on loopback.
      check: ucp/served-over-https
    - should: Such an endpoint does not end in a slash.
      check: ucp/endpoint-without-slash
  Schema Composition:
    - must: In the schema of a vendor's extension, the entry for each parent compiles. While the extension is active, answers about checkouts, carts, orders and the catalog meet the entry for their capability, and so do requests about checkouts and carts. References to other files may be passed over, and so may format, oneOf, not and unevaluatedProperties. The entries for the catalog's single operations need not compile. A URL with a fragment is passed over.
      check: [ucp/vendor-schema-usable, ucp/vendor-schema-met]
    - must: That schema's entry for each parent uses allOf or a reference, wherever that leads. Unless it refers to another of the vendor's files, it names the member of an answer's root that is called after the extension.
      check: [ucp/vendor-schema-usable, ucp/vendor-schema-met]
    - must: That schema declares every other member that the extension adds.
      times: 0
      unseen: Objects are open, so a member that no schema declares cannot be traced to an extension.
    - must: The schema of a vendor's extension has a $defs entry under the full name of each parent.
      times: 3
      check: ucp/vendor-schema-usable
    - must: The capabilities that it requires are among the keys of its $defs.
      check: ucp/vendor-requires-only-parents
    - must: An answer with a checkout, cart, order or catalog result lists no extension of a vendor whose version requirements are not met. One on a capability that was not negotiated counts as met.
      check: [ucp/vendor-requirements-met, ucp/capabilities-negotiated]
    - must: In a request about a checkout, a cart or the catalog, a platform sends no member that nothing else defines and that is named after an extension whose version requirements are not met, or is a field of its schema.
      times: 0
      check: ucp/vendor-requirements-met
    - must: A platform fetches and composes the schemas before it calls.
      times: 3
      unseen: A platform may have them built in or cached. Only the outcome shows, which the next row covers.
    - must: Requests and answers meet the base schema with UCP's active extensions. A vendor's extension counts as the first row of this section says.
      times: 0
      check: [ucp/request-schema, ucp/response-schema, ucp/vendor-schema-met]
  Profile Structure:
    - must: A profile has services and payment_handlers, even if they are empty.
      check: ucp/profile-schema
    - must: It does not have its keys in signing_keys alone.
      check: ucp/release-shape
  The ucp Protocol Namespace:
    - must: Within lines, totals, buyer, context, order, adjustments, fulfillment, discounts, payment, products, locations, messages, links and policies, a member named ucp is an object, in each object that UCP defines. Attribution, signals, metadata, display, credential and constraints are not looked into.
      check: ucp/protocol-member-sound
    - must: In the file that the profile names for a vendor's extension, no field named ucp states a type that rules out an object, or properties that are not UCP's. Its subschemas and references are not looked into.
      times: 0
      check: ucp/vendor-schema-usable
    - must: "A business ignores an unknown member of ucp, and ucp.ucp: no error's path points at one, a profile that meets its schema is not called profile_malformed, and a new checkout with one at its root has the status, items, quantities and overall totals of the same one without. The two count if they name no cart, have their members in one order, and lie within a minute with no completion in between."
      times: 4
      check: ucp/unknown-input-ignored
    - must: It does not refuse a valid request in words that name such a member and call it unknown, unexpected or not allowed.
      times: 0
      check: ucp/unknown-input-ignored
    - must: It refuses no other request over such a member.
      times: 0
      unseen: A refusal that does not name the member may have any cause. Only a new checkout or cart is held against a like request.
    - must: In a profile, request, answer or webhook, no ucp member has a key that is a reverse-domain name. The dictionaries attribution, signals, metadata, display, credential, map_order and those of constraints are not looked into, nor is a transport error or the body of a cancellation.
      check: ucp/protocol-member-sound
    - must: A ucp member holds no extension's data under a plain key.
      times: 0
      unseen: The spec says to take such a key for one of a newer release.
    - must: No ucp member has a key named ucp, with the same exceptions as for a reverse-domain name.
      check: ucp/protocol-member-sound
    - must: A key named ucp in attribution is plain data, so a new checkout with one has the status, items, quantities and overall totals of the same one without. The two count if they name no cart, have their members in one order, and lie within a minute with no completion in between.
      check: [ucp/attribution-changes-nothing, ucp/unknown-input-ignored]
    - must: A platform does not answer a webhook with 400 or 422 in words that name a member of ucp which the release lacks, and call it unknown, unexpected or not allowed.
      times: 0
      check: ucp/unknown-input-ignored
    - must: A platform ignores the unknown members of ucp in a profile or an answer too.
      times: 0
      unseen: A platform that makes no further call does not say why.
    - must: A resolver of schemas validates ucp wherever it may stand.
      unseen: It binds a tool, whose output is in no message.
  map_order:
    - must: In a profile, an answer or a webhook, an entry names an object that is there, and only keys of that object.
      times: 2
      check: ucp/protocol-member-sound
    - must: It names no key twice.
      check: ucp/protocol-member-sound
    - must: A business does not call a platform's profile profile_malformed if it meets its schema, whichever maps and keys its entries name.
      times: 2
      check: ucp/unknown-input-ignored
    - must: A platform does not answer a webhook that has a map_order with 400 or 422 in words that name it.
      times: 0
      check: ucp/unknown-input-ignored
    - must: It rejects no profile or answer over a faulty entry.
      times: 0
      unseen: A platform that makes no further call does not say why.
    - must: Nobody goes by the order of members. A reader skips a faulty entry, takes the first of a repeated key, and keeps unlisted keys.
      times: 5
      unseen: The order is a suggestion that a platform may overrule, and shows only on its screen.
  Platform Advertisement on Request:
    - must: "Each request for a checkout, a cart, an order or the catalog names the platform's profile: in UCP-Agent as a dictionary, or over MCP in meta. In a recording, a GET without the header is known only by a ucp member in its answer."
      times: 4
      check: [ucp/platform-named, ucp/artifacts-hosted]
    - must: So does a request for locations.
      times: 0
      check: [ucp/location-request-names-platform, ucp/artifacts-hosted]
  Negotiation Protocol:
    - must: "A platform rejects a capability whose every entry has a schema outside its domain: it calls none of UCP's operations for it, and does not fetch that schema unless a sound entry or the profile of an older release names it too."
      times: 2
      check: ucp/rejected-entry-unused
    - must: The business serves no platform whose profile failed to load at every fetch, redirected at every one, or was of this release and broke its schema at every one. The exceptions to the schema are under Fetching.
      check: [ucp/unreachable-profile-refused, ucp/profile-redirect-refused, ucp/malformed-profile-refused]
    - must: An answer with a checkout, cart, order, catalog result or locations lists only capabilities that both profiles have, and no extension whose parent they do not share.
      times: 2
      check: [ucp/capabilities-negotiated, ucp/capability-version-negotiated]
    - must: So does an error envelope under a 2xx status, unless it refuses the release, and so does a webhook about a checkout in the trace.
      times: 0
      check: [ucp/capabilities-negotiated, ucp/capability-version-negotiated]
    - must: Every REST answer with a 2xx status, and every final MCP result without isError, has ucp with a version. A checkout, cart, order or catalog result that does not list its capability only warns, since the schema allows that.
      check: [ucp/response-schema, ucp/mcp-structured-content, ucp/active-capability-listed]
    - must: Over Streamable HTTP, a JSON-RPC error in answer to an operation, whose data.code is one of the overview's codes for discovery, version or signature, comes with the HTTP status that REST has for it.
      check: ucp/mcp-error-status
    - must: Any other such error numbered -32000 or -32001 comes with an HTTP error status. So does -32603, unless an event stream had begun. For -32000 with retry_after, the status is 409, 429 or 503.
      times: 0
      check: ucp/mcp-error-status
    - must: An answer lists only the capabilities that bear on its operation. Search and lookup may be listed together, as in the spec's examples.
      check: ucp/capabilities-negotiated
    - should: In answer to an operation, HTTP 429 and 503 say when to try again.
      check: ucp/busy-says-when
  Identity & Authentication:
    - must: Each webhook about an order has a signature. In a recording, a webhook is known by its Webhook-Id or by the webhook_url in the platform's profile.
      check: [ucp/webhook-signed, ucp/signature-verifies]
    - must: A caller is refused whose only credential is a signature by no key of its profile, unless Signature-Agent leads to other keys. Of a business that verifies no signatures, that only warns. An operation that a scope gates is refused if a platform of another origin was the first to use its token or that token's client, and the trace shows the token to be a buyer's.
      check: [ucp/bad-signature-refused, ucp/token-validated]
    - must: An operation that no scope gates is refused with such a token too. This only warns, since the business may have left the token unread.
      times: 0
      check: ucp/token-validated
    - must: A caller is refused whose API key or client certificate belongs to another platform.
      unseen: To whom a key or a certificate was issued is agreed out of band, and is in no message.
  Hosting:
    - must: The profiles of both parties, and the schemas that they name, have HTTPS URLs. A profile on loopback passes.
      check: [ucp/served-over-https, ucp/artifacts-hosted, ucp/namespace-bound]
    - must: A profile's URL does not redirect. Of a platform's profile, the last fetch counts.
      check: [ucp/profile-not-redirected, ucp/artifacts-hosted]
    - must: The profiles of this release, and the schemas outside ucp.dev that the business's profile names, have a Cache-Control with public and a max-age of 60 or more, and without private, no-store or no-cache. Of a schema or a platform's profile, the last fetch counts.
      times: 2
      check: [ucp/profile-cacheable, ucp/artifacts-hosted]
  Fetching:
    - must: A business refuses a profile URL that is neither HTTPS nor on loopback.
      check: ucp/bad-profile-url-refused
    - must: It serves no request whose profile URL redirects at every fetch.
      check: ucp/profile-redirect-refused
    - must: It does not load one platform's profile three times in a minute. This only warns, since caching at all is a SHOULD.
      check: ucp/platform-profile-cached
    - must: It serves no request whose profile URL has a private or link-local IP address. No probe sends one, so only other traffic shows this.
      check: ucp/bad-profile-url-refused
    - must: Nor does it serve one whose host name resolves to such an address, or whose address is loopback on another machine.
      times: 0
      unseen: No message shows what a name resolves to at the business, or where the business runs.
    - must: A business refuses a request whose profile failed to load at every fetch, other than by a redirect. It refuses one whose profile was each time no JSON, had no version, or was of this release and lacked services or payment_handlers.
      check: [ucp/unreachable-profile-refused, ucp/malformed-profile-refused]
    - must: It refuses one whose profile of this release breaks the schema in another way, but for a missing spec, a service or handler without a schema, a null inside a key or a registry, and a faulty map_order.
      times: 0
      check: ucp/malformed-profile-refused
    - must: Where the business is of this release, a platform fetches none of its profiles off HTTPS, or at the URL to which one redirects. Nor does it follow supported_versions to a private or link-local IP address of another host.
      times: 0
      check: ucp/rejected-entry-unused
  Identity Resolution Algorithm:
    - must: On a call or a webhook, a signature tagged web-bot-auth has created, expires and a thumbprint for keyid, and its member of Signature-Agent is an HTTPS URL. Unless the key is an EC or OKP key in the signer's profile, only the form of a thumbprint is checked.
      times: 2
      check: ucp/web-bot-auth-complete
    - must: A business refuses a request whose only credential is such a signature, if its keyid names a key in the platform's profile and is not that key's thumbprint. Of one that verifies no signatures, this only warns.
      check: ucp/bad-signature-refused
    - must: A request that is signed for UCP has a signature that covers the method, authority, path, query, body, idempotency key and Signature-Agent. Leaving out UCP-Agent only warns, as the spec's examples do it. A signature with another tag than web-bot-auth is for UCP only if its key is in the platform's profile. A signature that fails in another way is reported for that instead.
      check: [ucp/signature-coverage, ucp/web-bot-auth-complete]
    - must: A business refuses a request whose only credential is an unexpired signature, by a key in the platform's profile, that leaves out one of these other than UCP-Agent. Of one that verifies no signatures, this only warns.
      times: 0
      check: ucp/bad-signature-refused
    - must: A request gets none of the signature errors while one of its first eight signatures is a sound ES256 one that covers UCP-Agent and has no other tag than web-bot-auth.
      check: ucp/good-signature-accepted
    - must: Keys from two different URLs are not taken for one identity.
      unseen: Either may suffice by the verifier's own policy, and its answer does not say whom it took the caller for.
  Payment Architecture:
    - must: No secret of a credential comes back as a string in the body of an answer. A secret is the string in a member named number, pan, cvc, cvv, data, payload or signature, or one whose name ends in token, cryptogram or secret or begins with encrypted, outside the credential's identity. One of under 16 characters counts only in a member of the same name. Under split payments the instrument's own credential may come back, as in the spec's examples.
      check: ucp/credentials-withheld
    - must: Nor does one of 13 characters or more, with a digit, come back inside a longer text in an answer about that checkout, unless the platform has put it into the instrument's id.
      times: 0
      check: ucp/credentials-withheld
    - must: A checkout offers no handler that cannot pay for its items, where the config names such a pair.
      check: ucp/handlers-suit-basket
    - must: A completion through a handler that the checkout offered gets no message with words such as "this payment method is not available for". This only warns, since it may be about the buyer's card.
      times: 0
      check: ucp/handlers-suit-basket
    - must: The handlers suit the rest of the checkout in every other way.
      times: 0
      unseen: What a handler can pay for, and where, is in no message until it refuses.
    - must: Where the answer lists handlers, each instrument that a platform sends in a completion is of one of them, and of a type that it lists if it lists any. One that is marked as not selected passes.
      check: ucp/instrument-available
    - must: Without split payments, a platform does not complete with a list of several instruments or an empty one. The business refuses several, and an empty list if the checkout holds no instrument. On a ready checkout it says payment_failed, though a refusal that holds no checkout only warns.
      times: 2
      check: [ucp/one-instrument-sent, ucp/one-instrument]
    - must: A completion without a list of instruments counts as one with an empty list, if the checkout offers handlers, costs something and has never had an instrument. One that breaks its schema, as without payment, may be refused with any code.
      times: 0
      check: [ucp/one-instrument-sent, ucp/one-instrument]
    - must: A platform that ends its last task on a checkout in requires_escalation has given the buyer its continue_url. This needs its words to the buyer, which a recording lacks.
      check: ucp/escalation-handed-over
    - should: A platform sends a checkout no credential of the type pan or card that holds a number.
      check: ucp/raw-card-not-sent
  Transport Layer:
    - must: Over REST, request bodies, webhooks and business outcomes are sent as application/json.
      check: [ucp/answers-are-json, ucp/requests-are-json]
    - must: So is the body of a transport error, if it is a JSON object or has the status 400, 409, 422 or 424. Any other may be a gateway's page, and only warns.
      times: 0
      check: [ucp/answers-are-json, ucp/transport-error-readable]
    - must: A valid request for a shared operation on checkouts, carts, orders or the catalog, under its usual HTTP verb, gets no 501, and no 405 unless its resource was shown before. A search, a lookup, or a create that names no cart gets no 404 without a code.
      check: ucp/operations-served
    - must: A request with UCP-Agent to a path of a checkout, a cart or the catalog has a verb that UCP defines there. HEAD, OPTIONS and a GET of the list of checkouts or carts pass.
      times: 0
      check: handoff/declared-endpoint-used
    - must: An answer about a checkout, cart, order or the catalog has no 402. If its first code is a standard error, such as out_of_stock or payment_failed, it has no HTTP error status but 401, 403, 407, 424, 429 or 501 to 504. A call on the id of a checkout, cart, order or single product gets no 404, which for a checkout only warns. Over REST, a resource with another 2xx than its usual one warns.
      check: [ucp/outcome-is-no-transport-error, ucp/success-status]
    - must: Over REST, an answer to a valid request that holds the checkout, cart or order has no 400, 402, 404, 422 or 500, unless its code is about who calls. Nor has any answer there with a JSON object a status outside IANA's registry.
      times: 0
      check: [ucp/outcome-is-no-transport-error, ucp/success-status]
    - must: An outcome without a resource, and with a code of the business's own, comes with HTTP 200 too.
      times: 0
      unseen: Only the business knows whether its code means that the request was processed.
    - must: Over MCP the payload is in structuredContent.
      check: [ucp/mcp-structured-content, ucp/response-schema]
    - should: It is repeated as text, and each tool for checkouts, carts, orders and the catalog declares its output.
      check: [ucp/mcp-text-copy, ucp/mcp-output-declared]
  Policies:
    - must: A platform presents a policy of an unknown type by its description.
      unseen: Presenting a policy is optional, and shows only on the platform's screen.
    - must: A platform does not merge policies of one type.
      unseen: What it makes of them shows only on its screen.
    - must: No two policies of one type name the same node with equal precision, unless a third names it more precisely. A target that may be costly is not evaluated, such as one with match(), search() or a $ inside a filter.
      check: ucp/policies-unambiguous
    - must: Each target of a policy is a JSONPath query.
      times: 0
      check: ucp/policies-unambiguous
    - must: A policy has a description.
      check: [ucp/response-schema, ucp/webhook-complete]
    - must: A disclosure whose content is a policy's plain description has that policy's type for its code.
      check: ucp/disclosure-pairs-with-policy
    - must: A policy that has to be shown has such a warning.
      times: 0
      unseen: Which policies have to be shown is the business's own decision, and the warning is the only sign of it.
    - must: A disclosure's content is not the plain description of a policy that another overrules at its node. Costly targets and paths are not evaluated here either.
      check: ucp/disclosure-pairs-with-policy
    - must: In other words too, it agrees with the policy that governs.
      times: 0
      unseen: Whether two texts agree takes a reader's judgement.
    - should: A disclosure whose code is one of UCP's types of policy, or a type in the answer, has a policy of that type behind it.
      check: ucp/disclosure-pairs-with-policy
  Security:
    - must: The business's profiles, the endpoints of its services and the continue_url of a checkout or cart have HTTPS URLs, or are on loopback.
      check: [ucp/served-over-https, ucp/continue-url-https]
    - must: Every call of an operation and every webhook goes over HTTPS or loopback, whatever the profile says. Those that a scenario dictates are not judged.
      times: 0
      check: ucp/served-over-https
    - must: Sensitive data is handled as PCI DSS and the GDPR demand.
      unseen: It is about storage and process inside each party.
    - must: A signal is not the buyer's own claim.
      unseen: Where a platform got a value does not show in the value.
    - must: The key of a signal is a reverse-domain name.
      check: [ucp/request-schema, ucp/response-schema]
    - must: Attribution changes neither the status, items, quantities and overall totals nor the capabilities of a new checkout that names no cart, beside the same one without it. The two count if they have their members in one order, and lie within a minute with no completion in between.
      check: ucp/attribution-changes-nothing
    - must: Nor does it change those of an update, or a variant's price in the catalog, beside the last call of that operation within a minute if the two differ in attribution alone. An update counts only right after one that got no error or Action. No valid request about a checkout, a cart or the catalog gets an error that points at attribution.
      times: 0
      check: ucp/attribution-changes-nothing
    - must: Attribution changes no answer in any other way.
      times: 0
      unseen: Without the same request beside it there is nothing to compare, and what a search finds may vary by itself.
  Protocol Version:
    - must: A platform does not go on with a profile from supported_versions that states another release than its key.
      times: 2
      check: ucp/rejected-entry-unused
    - must: A profile for an older release lists no further releases.
      check: ucp/older-profile-is-leaf
    - must: A platform that speaks a later release than the business is refused. Another code than version_unsupported only warns.
      times: 3
      check: ucp/unsupported-version-refused
    - must: So is one that speaks an older release which the business does not list.
      times: 0
      check: [ucp/unsupported-version-refused, ucp/version-negotiated]
    - must: An operation without a shared capability is refused. Another code than capabilities_incompatible, or the version_unsupported of the spec's examples, only warns.
      check: ucp/unshared-capability-refused
    - must: Every answer with a resource, to a platform that names its profile, names the negotiated release.
      check: [ucp/version-negotiated, ucp/response-schema]
    - must: The versions of a profile and of its entries, and the keys of a business's supported_versions, have the form YYYY-MM-DD, so none is advertised as a draft.
      times: 3
      check: ucp/profile-schema
    - must: Each entry of a capability in an answer has a version that both profiles of the negotiated release list.
      times: 2
      check: [ucp/capability-version-negotiated, ucp/capabilities-negotiated, ucp/response-schema]
  Component Versioning and Release Snapshots:
    - must: UCP certifies a release again before it publishes an amendment.
      unseen: It binds the publishers of the spec.
    - must: Every dev.ucp service and capability in a profile has the profile's date.
      check: ucp/entries-dated
    - must: A platform calls no operation over REST, MCP or A2A whose capability, or whose service for that transport, has only entries of another date. Nor does it send fulfillment, discounts, consent or AP2 under such an entry.
      check: ucp/rejected-entry-unused
    - must: Nor does it select a payment term, split a payment, send a token that the trace shows to be a buyer's, open a permalink or load the URL of an Action of payment authentication under such an entry.
      times: 0
      check: ucp/rejected-entry-unused
    - must: It does not activate loyalty under such an entry.
      times: 0
      unseen: Loyalty adds no member to a request.
