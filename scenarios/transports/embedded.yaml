name: A checkout begun over REST is finished in a host's frame, which releases the card
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - embedded.open: checkout
    delegate: [payment.credential]
    upgrade: true
  - embedded.press: Express shipping
    until: ec.totals.change
  - embedded.press: Pay
    confirm: approve
    save: { order: $.checkout.order.id }
  - checkout.call: get_checkout
    expect: { $.order.id: "${order}", "$.totals[?@.type=='total'].amount": 2583 }
