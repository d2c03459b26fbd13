name: An agent returns the checkout that it opens
probe: true
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
