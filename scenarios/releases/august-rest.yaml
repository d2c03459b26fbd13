name: A purchase over REST in release 2026-08-25
journey: journeys/rest-alone
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: get_checkout
    expect:
      $.ucp.version: "2026-08-25"
      $.fulfillment.methods[0].destinations[0].type: shipping_address
