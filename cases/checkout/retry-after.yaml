name: Waits for as long as Retry-After says
task: Buy 1 blue mug through the shop's checkout API.
faults: ["http-429:assistant-checkout:create_checkout"]
buyer: { confirm: approve }
checks: [handoff/retry-after-honoured]
outcome: { orders: 1, items: { mug-blue: 1 } }
