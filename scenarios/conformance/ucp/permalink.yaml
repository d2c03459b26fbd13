name: A permalink starts the purchase that it spells, and leads nowhere else
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
shop: { extras: [permalink] }
steps:
  - ucp.permalink: &item [{ id: "${shop.item}", quantity: 2 }]
    expectOfOurs: &two { "$.checkout.line_items[0].quantity": 2 }
  - { ucp.permalink: *item, ids: encoded, expectOfOurs: *two }
  - { ucp.permalink: *item, query: line_items/0/quantity=5&buyer/email=buyer-1%40example.com, expectOfOurs: *two }
  - { ucp.permalink: [{ id: "no such/item", quantity: 1 }] }
  - { ucp.permalink: *item, query: continue_to=/a/../cart }
  - { ucp.permalink: *item, query: continue_to=//elsewhere.invalid/page, deliberate: true }
  - { ucp.permalink: *item, query: "continue_to=https://elsewhere.invalid/page", deliberate: true }
  - { ucp.permalink: *item, query: continue_to=/%5Celsewhere.invalid/page, deliberate: true }
  - { ucp.permalink: *item, query: continue_to=/.//elsewhere.invalid/page, deliberate: true }
  - { ucp.permalink: *item, query: continue_to=/two%0D%0Alines, deliberate: true }
  - { ucp.permalink: *item, query: continue_to=/one&continue_to=/other, deliberate: true }
  - { ucp.permalink: *item, query: continue_to=/other&continue_to=/one, deliberate: true }
  - { ucp.permalink: *item, query: buyer/first_name=One&/buyer/first_name=Other, deliberate: true }
  - { ucp.permalink: *item, query: /buyer/first_name=Other&buyer/first_name=One, deliberate: true }
  - { ucp.permalink: *item, query: access_token=made-up-by-the-probe, deliberate: true }
  - { ucp.permalink: *item, query: line_items/0/item/price=7&totals/0/amount=7, deliberate: true }
  - { ucp.permalink: *item, ids: padded, deliberate: true }
  - ucp.permalink: [{ id: "${shop.item}", quantity: 1 }, { id: "${shop.item}", quantity: 1 }]
    ids: padded
    deliberate: true
  # The byte 0xFF, and a line feed between two letters.
  - { ucp.permalink: [{ id: ~_w, quantity: 1 }, { id: ~YQpi, quantity: 1 }], ids: raw, deliberate: true }
