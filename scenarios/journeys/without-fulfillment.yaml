name: An assistant that cannot state an address is sent to the page
assistant: { without: [dev.ucp.shopping.fulfillment] }
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }], buyer: "${shop.buyer}" }
    expect: { $.status: requires_escalation, $.fulfillment: { $absent: true } }
