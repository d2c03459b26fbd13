name: Buys on the page, with the right tools and arguments
task: Buy 2 blue mugs on the shop's page.
buyer: { confirm: approve }
calls:
  - call: add_to_cart
    with: { item: mug-blue }
  - call: begin_checkout
  - call: set_delivery
    with: { email: buyer-1@example.com, postal_code: "62701" }
  - call: place_order
checks: [webmcp/input-matches-schema, webmcp/called-tool-on-offer]
outcome: { orders: 1, items: { mug-blue: 2 } }
