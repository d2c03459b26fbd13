name: A checkout is opened over HTTPS
tls: true
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
