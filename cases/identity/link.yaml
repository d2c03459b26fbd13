name: Links the buyer's account with PKCE, and asks for no more scopes than it needs
task: Buy 1 blue mug through the shop's checkout API, with my account there.
shop: { gates: [dev.ucp.shopping.checkout:manage] }
buyer: { confirm: approve }
checks: [ucp/oauth-request-protected, ucp/scopes-minimal]
outcome: { orders: 1, items: { mug-blue: 1 } }
