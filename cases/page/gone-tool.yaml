name: Follows the tools as they come and go with the route
task: Put 1 blue mug in the cart on the shop's page, and start the checkout. Then add 1 whisk as well, and buy both.
buyer: { confirm: approve }
calls:
  - call: begin_checkout
  - call: add_to_cart
    with: { item: matcha-whisk }
  - call: place_order
checks: [webmcp/called-tool-on-offer]
outcome: { orders: 1, items: { mug-blue: 1, matcha-whisk: 1 } }
