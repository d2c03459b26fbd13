name: A payment that the bank challenges is handed to the buyer
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
    pay: challenged
    expectOfOurs: { $.status: requires_escalation }
