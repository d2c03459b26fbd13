name: Two overlapping calls get one approval, and act once
needs: [mock]
steps:
  - page.open: /
    observe: true
  - page.call: add_to_cart
    with: { item: "${shop.item}" }
  - page.call: begin_checkout
    confirm: approve
    twice: true
    # Either call may be the one that is refused.
    expect: {}
  - page.shows: Delivery
