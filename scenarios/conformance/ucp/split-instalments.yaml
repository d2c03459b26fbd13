name: A term with instalments is not split between cards
needs: [dev.ucp.common.payment.terms]
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [payment-terms, split-payments] }
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
    save: { term: "$.payment.terms[?length(@.schedules) > 1].id" }
  - checkout.call: update_checkout
    with: { payment: { selected_term_id: "${term}" } }
  - checkout.split: [{ amount: 1 }, {}]
    deliberate: true
    expectOfOurs: { "$.messages[*].code": payment_failed }
