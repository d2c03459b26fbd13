name: What a business knows of a buyer is not shown to a guest who gives their email
needs: [dev.ucp.common.identity_linking]
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - identity.link: buyer-1
  - checkout.call: create_checkout
    with: { line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: create_checkout
    as: guest
    with: { line_items: *lines, buyer: { email: "${shop.buyer.email}" } }
    deliberate: true
