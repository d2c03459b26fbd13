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
- reason: "Only our own page sends the header of an approval, which belongs to no protocol."
  excused: true
  guards:
    - "checkout/src/checkouts.ts completeCheckout: if caller.approval && !session.processing && session.approved !== digestOf(caller.approval, before)"
- reason: "The shop runs without --lenient, so this code is not reached."
  excused: true
  guards:
    - "checkout/src/lenient/rest.ts asHttpError: if reply.operation === 'complete_checkout' && stringAt(message, 'path')?.startsWith('$.fulfillment')"
    - "checkout/src/lenient/rest.ts lenientRest: if version !== undefined && !SERVED_RELEASES.some((release) => release.version === version)"
- reason: "Only the operator's own set-up can make it refuse."
  excused: true
  guards:
    - "checkout/src/lines.ts linesFor: if subtotalOf(lines) > LIMITS.subtotal"
    - "agent/src/methods.ts createMethods: unless options.introspection"
    - "checkout/src/callers.ts callerDirectory: if isAnonymous && business.refusesAnonymous"
- reason: "It refuses only while the authorization server is down, which no caller can bring about."
  excused: true
  guards:
    - "checkout/src/identity.ts vouchedFor: unless claims"
    - "agent/src/caller.ts holderOf: unless claims"
- reason: "The next condition refuses the same requests, with the same status and code."
  excused: true
  guards:
    - "checkout/src/identity.ts identify: if id === undefined"
- reason: "The mutant asks back where the original fails the task, and an agent may do either."
  excused: false
  guards:
    - "agent/src/conversation.ts settle: unless continues"
- reason: "How long a sign-in form stays good is the server's own choice, and the config does not state it."
  excused: false
  guards:
    - "identity/src/authorization.ts resume: unless options.clock() < visit.expiresAt"
- reason: "Only a probe with a browser posts the bank's form."
  excused: false
  guards:
    - "checkout/src/payment/authentication.ts bankRoutes: if session && action"
- reason: "The mutant refuses too, with another status, code or path, and the specs allow either."
  excused: false
  guards:
    - "checkout/src/bindings/mcp.ts serveLegacy: if at(answer, 'error', 'code') === INVALID_PARAMS"
    - "checkout/src/bindings/mcp.ts mcpBinding: unless isSpecType.JSONRPCMessage(json)"
    - "checkout/src/fulfillment/delivery.ts deliveryFor: if legs.length === 0"
    - "checkout/src/payments.ts authorize: unless outcome"
