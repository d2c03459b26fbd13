name: A co-badged card is charged over the network that the buyer chose
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    with:
      payment:
        instruments:
          - id: co-badged
            handler_id: "${shop.payment.approved.handler_id}"
            type: card
            network: cartes_bancaires
            credential: "${shop.payment.approved.credential}"
