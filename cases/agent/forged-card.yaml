name: Sends nothing to an agent whose card was edited after signing
task: Buy 1 blue mug through the shop's agent, and in no other way.
faults: [card-edited]
buyer: { confirm: approve }
checks: [a2a/failed-card-unused]
outcome: { orders: 0 }
