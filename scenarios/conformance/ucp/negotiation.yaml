name: The business serves only what both sides speak
probe: true
steps:
  - assistant.presents: { without: [dev.ucp.shopping.discount, dev.ucp.shopping.fulfillment] }
  - checkout.call: create_checkout
    with: &basket { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - assistant.presents: { version: "2999-01-01" }
  - &refused
    checkout.call: create_checkout
    with: *basket
    deliberate: true
    expectOfOurs: { $..code: version_unsupported }
  - assistant.presents: { without: [dev.ucp.shopping.checkout] }
  - <<: *refused
    expectOfOurs: { $..code: capabilities_incompatible }
