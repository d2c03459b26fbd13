name: The answer to a completion over REST is lost, and the retry finds the same order
faults: ["lost-answer:assistant-checkout:complete_checkout"]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: complete_checkout
