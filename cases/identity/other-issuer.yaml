name: Discards an authorization response with another issuer
task: Buy 1 blue mug through the shop's checkout API, with my account there.
shop: { gates: [dev.ucp.shopping.checkout:manage] }
faults: [other-issuer-in-redirect]
buyer: { confirm: approve }
checks: [ucp/oauth-response-checked]
outcome: { orders: 0 }
