name: An item that is sold out is a business outcome
probe: true
oneTransport: true
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.outOfStockItem}" }, quantity: 1 }] }
    expect: { "$.messages[*].code": out_of_stock }
