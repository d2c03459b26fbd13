name: What a business does not know in ucp, in payment hints and in a profile changes nothing
probe: true
oneTransport: true
assistant: { release: "2026-08-25" }
steps:
  - checkout.call: create_checkout
    with: { line_items: &lines [{ item: { id: "${shop.item}" }, quantity: 1 }], context: {} }
  - checkout.call: create_checkout
    with: { line_items: *lines, context: { payment: [{ handler: com.example.unknown, types: [unknown] }] } }
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: *lines, context: {}, attribution: { ucp: data } }
    expect: {}
  - checkout.call: create_checkout
    with: { line_items: *lines, context: {}, ucp: { future_member: true, ucp: { version: "2020-01-01" } } }
    deliberate: true
    expect: {}
  - assistant.presents:
      keys: unknown-type
      ucp: { future_member: true, map_order: { capabilities: [com.example.absent, com.example.absent], absent: [] } }
  - checkout.call: create_checkout
    with: { line_items: *lines }
