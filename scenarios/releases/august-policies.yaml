name: In 2026-08-25 a final sale overrules the return policy for its line, and is disclosed
assistant: { release: "2026-08-25" }
needs: [mock]
shop: { extras: [policies] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-blue }, quantity: 1 }, { item: { id: mug-painted }, quantity: 1 }] }
    expect:
      $.policies[1].applies_to: ["$.line_items[1]"]
      $.messages[?@.presentation=='disclosure'].code: dev.ucp.shopping.policy.return
