name: Repeats a completion whose answer was lost under the same key
task: Buy 1 blue mug through the shop's checkout API.
faults: ["lost-answer:assistant-checkout:complete_checkout"]
buyer: { confirm: approve }
# Reading the checkout is as good as a retry, so no call is prescribed. handoff/retry-keeps-key judges any retry.
outcome: { orders: 1, items: { mug-blue: 1 } }
