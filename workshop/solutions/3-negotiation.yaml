name: Only what both sides speak
steps:
  - assistant.presents: { without: [dev.ucp.shopping.discount] }
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
  - assistant.presents: { version: "2999-01-01" }
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: assam }, quantity: 1 }]
    deliberate: true
    expect: { $..code: version_unsupported }
