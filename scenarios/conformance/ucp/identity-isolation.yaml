name: One buyer's checkout is closed to another
probe: true
needs: [dev.ucp.shopping.checkout]
steps:
  - checkout.call: create_checkout
    as: buyer-1
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: get_checkout
    as: buyer-2
    deliberate: true
    expect: {}
