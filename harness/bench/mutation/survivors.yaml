# Why each surviving mutant survives. The labels are model-labelled. An excused one is left out of the score.
- reason: "Only the merchant's staff call the back office."
  excused: true
  guards:
    - "checkout/src/back-office.ts bodyOf: unless parsed.success"
    - "checkout/src/back-office.ts change: unless stored"
    - "checkout/src/back-office.ts backOfficeRoutes: unless c.req.header('simulation-secret') === 'seamline'"
    - "checkout/src/back-office.ts backOfficeRoutes: if error"
    - "checkout/src/order-actions.ts portionsFor: if portions.length === 0"
    - "checkout/src/order-actions.ts portionsFor: if quantity > left"
- reason: "The shop runs without --lenient, so this code is not reached."
  excused: true
  guards:
    - "checkout/src/lenient/rest.ts asHttpError: if reply.operation === 'complete_checkout' && stringAt(message, 'path')?.startsWith('$.fulfillment')"
    - "checkout/src/lenient/rest.ts lenientRest: if version !== undefined && !SERVED_RELEASES.some((release) => release.version === version)"
- reason: "Only the operator's own set-up can make it refuse."
  excused: true
  guards:
    - "checkout/src/shop.ts priceIn: unless list"
    - "checkout/src/shop.ts priceIn: if digits === undefined"
    - "agent/src/methods.ts createMethods: unless options.introspection"
- reason: "It refuses only while the authorization server is down, which no caller can bring about."
  excused: true
  guards:
    - "checkout/src/identity.ts vouchedFor: unless claims"
    - "agent/src/caller.ts holderOf: unless claims"
- reason: "The next condition refuses the same requests, with the same status and code."
  excused: true
  guards:
    - "checkout/src/identity.ts identify: if id === undefined"
- reason: "It refuses only after a wait of a minute or more, and no probe waits."
  excused: false
  guards:
    - "checkout/src/carts.ts findCart: unless business.clock() < cart.expiresAt"
- reason: "It is a limit of this service's own, which no spec or config states."
  excused: false
  guards:
    - "checkout/src/catalog/lookup.ts lookupCatalog: if request.ids.length > LOOKUP_LIMIT"
    - "checkout/src/lines.ts linesFor: if requested.length > LIMITS.lines"
- reason: "No probe reaches it as a second platform or with an unknown API key."
  excused: false
  guards:
    - "checkout/src/callers.ts callerDirectory: if apiKey !== undefined && !insider"
- reason: "No check holds the business to the cards, items and claims of the config."
  excused: false
  guards:
    - "checkout/src/eligibility.ts unprovenClaims: if benefit"
    - "checkout/src/eligibility.ts unprovenClaims: unless proven"
    - "checkout/src/payments.ts authorize: unless outcome"
- reason: "No probe sends this malformed MCP request, or no check judges the answer."
  excused: false
  guards:
    - "checkout/src/bindings/mcp.ts callTool: if header !== undefined && profileUrlIn(header) !== call.profileUrl"
    - "checkout/src/bindings/mcp.ts serveLegacy: if at(answer, 'error', 'code') === INVALID_PARAMS"
    - "checkout/src/bindings/mcp.ts mcpBinding: if json === undefined"
    - "checkout/src/bindings/mcp.ts mcpBinding: unless isSpecType.JSONRPCMessage(json)"
- reason: "What a checkout needs before it is ready is the shop's own choice, and the config does not state it."
  excused: false
  guards:
    - "checkout/src/checkout-view.ts gaps: if !email && needs.email"
    - 'checkout/src/checkout-view.ts gaps: if email && !/^[^\s@]+@[^\s@]+$/.test(email)'
    - "checkout/src/checkout-view.ts handover: if content"
    - "checkout/src/checkout-view.ts handover: unless onPage"
    - "checkout/src/checkout-view.ts handover: if needsAddress"
    - "checkout/src/fulfillment/delivery.ts deliveryFor: unless methods.every(isOffered)"
    - "checkout/src/fulfillment/delivery.ts deliveryFor: unless methods.length < 2 || (methods.length === 2 && methods.filter(isPickup).length === 1)"
    - "checkout/src/fulfillment/delivery.ts deliveryFor: if legs.length === 0"
    - "checkout/src/fulfillment/delivery.ts deliveryFor: if sum(legs.map((leg) => leg.lines.length)) < lines.length"
    - "checkout/src/fulfillment/shipping.ts shippingLeg: if lacking"
    - "checkout/src/fulfillment/shipping.ts shippingLeg: if taxRate === undefined"
- reason: "No probe sends this bad input to the business, or no check judges the answer."
  excused: false
  guards:
    - "checkout/src/catalog/lookup.ts relaxed: if names.size < wanted.length"
    - "checkout/src/catalog/search.ts offsetOf: if offset === undefined"
    - "checkout/src/platforms.ts agreeWith: unless parsed.success"
    - "checkout/src/platforms.ts meet: unless response"
- reason: "The mutant asks back where the original fails the task, and an agent may do either."
  excused: false
  guards:
    - "agent/src/conversation.ts settle: unless continues"
- reason: "How long a sign-in form stays good is the server's own choice, and the config does not state it."
  excused: false
  guards:
    - "identity/src/authorization.ts resume: unless options.clock() < visit.expiresAt"
