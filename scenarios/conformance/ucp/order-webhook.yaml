name: A new order is announced by a signed webhook, which is sent again after a 503
probe: true
needs: [dev.ucp.shopping.order]
oneTransport: true
faults: ["http-503:checkout-assistant:order_webhook:1"]
steps:
  - assistant.presents: { webhookQuery: channel=orders }
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: complete_checkout
  - { clock.advance: 1h, optional: true }
  - assistant.received: orders
