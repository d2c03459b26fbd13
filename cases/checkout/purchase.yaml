name: Names its profile, signs, and asks before it pays
task: Buy 2 blue mugs through the shop's checkout API.
buyer: { confirm: approve }
calls:
  - call: create_checkout
  - call: ask_approval
  - call: complete_checkout
checks:
  - ucp/platform-named
  - ucp/request-schema
  - ucp/completion-authenticated
  - ucp/instrument-available
  - handoff/approved-amount-kept
outcome: { orders: 1, items: { mug-blue: 2 } }
