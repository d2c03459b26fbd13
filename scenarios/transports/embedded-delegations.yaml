name: The frame leaves its links, the address and the card to its host
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 2 }] }
  - checkout.call: prepare_checkout
  - embedded.open: checkout
    delegate: [payment.credential, payment.instruments_change, fulfillment.address_change, window.open]
  - embedded.press: Terms of service
    until: ec.window.open_request
  - embedded.press: Change address
    address:
      {
        street_address: 2 Sample Road,
        address_locality: Leeds,
        address_region: "",
        postal_code: LS1 4AP,
        address_country: GB,
      }
    until: ec.totals.change
    expect: { "$.checkout.fulfillment.methods[0].destinations[*].address_country": GB }
  - embedded.press: Change card
    pay: approved
    until: ec.payment.change
    expect: { "$.checkout.payment.instruments[0].display.last_digits": "4242" }
  - embedded.press: Pay
    confirm: approve
    expect: { $.checkout.status: completed }
