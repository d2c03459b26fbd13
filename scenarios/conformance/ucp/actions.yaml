name: An Action keeps its id, and is named when it blocks a completion
probe: true
needs: [callback, vendor-extension]
oneTransport: true
shop: { extras: [actions] }
assistant: { release: "2026-08-25" }
steps:
  - ucp.extensions: offer
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    deliberate: true
  - { checkout.call: get_checkout, deliberate: true }
  - { checkout.call: get_checkout, deliberate: true }
  - { checkout.call: prepare_checkout, optional: true }
  - { checkout.call: complete_checkout, deliberate: true, optional: true, expect: {} }
  - { checkout.call: cancel_checkout, deliberate: true, expect: {} }
