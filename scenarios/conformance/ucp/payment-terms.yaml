name: A payment term adds up, changes only with a warning, and reaches the order
needs: [dev.ucp.common.payment.terms]
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [payment-terms] }
steps:
  - checkout.call: create_checkout
    with: { line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
    save: { term: "$.payment.terms[-1].id" }
  - checkout.call: update_checkout
    with: { payment: { selected_term_id: "${term}" } }
    expectOfOurs: { "$.totals[*].type": fee }
  - checkout.call: update_checkout
    with: { line_items: *lines, payment: { selected_term_id: no-such-term } }
    deliberate: true
    expectOfOurs: { "$.messages[*].code": payment_term_changed }
  - checkout.call: update_checkout
    with: { payment: { selected_term_id: "${term}" } }
  - { checkout.call: complete_checkout, optional: true }
  - { checkout.call: get_order, needs: [orders, shop.payment.approved], optional: true }
