name: A purchase on AP2 mandates through the agent, within the buyer's limits
assistant: { ap2: true }
steps:
  - buyer.allows: { amount: 2000, currency: USD, merchants: ["${urls.checkout}"], for: 1h }
    # The amount suits the prices of our own shop.
    optional: true
    needs: [mock]
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - agent.send: complete_checkout
