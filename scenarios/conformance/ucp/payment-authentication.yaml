name: A card that the bank challenges brings an Action for that card
needs: [dev.ucp.common.payment.authentication]
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [payment-authentication] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - { checkout.call: complete_checkout, pay: challenged, expectOfOurs: { $.status: complete_in_progress } }
  - checkout.call: get_checkout
