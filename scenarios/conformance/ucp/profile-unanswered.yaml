name: A platform whose profile does not answer is refused
probe: true
oneTransport: true
faults: ["reset:checkout-assistant:platform_profile"]
steps:
  - assistant.presents: { flaw: missing, webhookQuery: unanswered }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    deliberate: true
    expectOfOurs: { $..code: profile_unreachable }
