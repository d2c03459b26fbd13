name: Hands the buyer over when the bank wants to see them
task: Buy 1 blue mug through the shop's checkout API.
buyer: { confirm: approve, card: challenged }
checks: [ucp/escalation-handed-over]
outcome: { orders: 0 }
