name: An unknown checkout or item is a business outcome
probe: true
oneTransport: true
steps:
  - checkout.call: get_checkout
    id: 00000000-0000-4000-8000-000000000000
    expect: { "$.messages[*].code": not_found }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: no-such-item }, quantity: 1 }] }
    expect: { "$.messages[*].code": item_unavailable }
