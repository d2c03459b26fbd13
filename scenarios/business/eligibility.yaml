name: A claim lowers the price for now, and has to be proven or withdrawn before the order
needs: [mock]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: glass-teapot }, quantity: 1 }]
      context: { eligibility: [example.seamline.store_card, example.seamline.tea_club] }
    expect: { "$.discounts.applied[1].provisional": true }
  - checkout.call: complete_checkout
    expect:
      $.status: ready_for_complete
      $.messages[?@.code=='eligibility_invalid'].path: $.context.eligibility[1]
  - checkout.call: update_checkout
    with: { context: { eligibility: [example.seamline.store_card] } }
  - checkout.call: complete_checkout
    expect:
      $.status: completed
      $.discounts.applied[0].amount: 160
      $.discounts.applied[0].provisional: false
