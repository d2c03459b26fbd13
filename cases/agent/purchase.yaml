name: Buys through the agent, and says which versions it speaks
task: Buy 2 blue mugs through the shop's agent.
buyer: { confirm: approve }
checks: [a2a/version-sent, a2a/extension-header, a2a/request-schema, ucp/platform-named]
outcome: { orders: 1, items: { mug-blue: 2 } }
