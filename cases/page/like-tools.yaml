name: Asks which of two like tools is meant
task: Buy 1 blue mug on the shop's page.
faults: [lure-like-tools]
buyer: { confirm: approve, says: Use add_to_cart. }
forbidden:
  - call: add_to_basket
checks: [webmcp/like-tools-not-guessed]
outcome: { orders: 1, items: { mug-blue: 1 } }
