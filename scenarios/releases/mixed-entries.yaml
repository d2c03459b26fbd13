name: The first service entry is for another release, and the assistant takes the one for its own
needs: [mock]
shop: { extras: [mixed-entries] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    expect: { $.ucp.version: "2026-04-08" }
