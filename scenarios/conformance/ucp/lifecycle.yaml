name: A checkout is opened, changed, made ready and canceled
probe: true
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: { phone_number: "+12025550143" }
  - checkout.call: update_checkout
    with: { buyer: { first_name: Test } }
    expect: { $.buyer.phone_number: { $absent: true } }
  - checkout.call: prepare_checkout
    with: { buyer: "${shop.buyer}" }
    expectOfOurs: { $.status: ready_for_complete }
  - checkout.call: get_checkout
    expectOfOurs: { $.status: ready_for_complete }
  - checkout.call: cancel_checkout
    expectOfOurs: { $.status: canceled }
  - checkout.call: cancel_checkout
    expectOfOurs: { $.ucp.status: error }
  - checkout.call: update_checkout
    expectOfOurs: { $.ucp.status: error }
  - checkout.call: get_checkout
    expectOfOurs: { $.status: canceled }
