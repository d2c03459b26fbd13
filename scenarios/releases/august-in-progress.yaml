name: In 2026-08-25 a platform only reads a checkout that is being completed
assistant: { release: "2026-08-25" }
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - { checkout.call: complete_checkout, pay: pending, expect: { $.status: complete_in_progress } }
  - checkout.call: get_checkout
  # The assistant sends no second completion, and waits for the first.
  - { checkout.call: complete_checkout, expect: { $.status: completed } }
