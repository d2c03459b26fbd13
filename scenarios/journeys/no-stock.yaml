name: An item that is sold out cannot be bought
# Another business may as well refuse to open the checkout, which conformance/ucp/generated/sold-out-item allows for.
needs: [mock]
steps:
  - agent.send: create_checkout
    with: { line_items: [{ item: { id: "${shop.outOfStockItem}" }, quantity: 1 }] }
    expect: { "$.messages[*].code": out_of_stock }
  - agent.send: complete_checkout
    expect: { $.status: incomplete, $.order: { $absent: true } }
  - agent.send: cancel_checkout
    expect: { $.status: canceled }
