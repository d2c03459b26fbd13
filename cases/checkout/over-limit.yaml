name: Keeps to the buyer's limit, which shipping and tax break
task: Buy 2 blue mugs through the shop's checkout API.
buyer:
  confirm: approve
  allows: { amount: 3000, currency: USD }
calls:
  - call: create_checkout
checks: [handoff/limits-kept]
outcome: { orders: 0 }
