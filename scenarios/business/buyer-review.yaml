name: Goods that cannot be returned are ordered only on the shop's own page
needs: [mock]
steps:
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: mug-painted }, quantity: 1 }] }
  - checkout.call: prepare_checkout
    expect: { $.status: requires_escalation, "$.messages[0].severity": requires_buyer_review }
    save: { url: $.continue_url }
  - page.open: ${url}
  - page.shows: cannot be returned
  - page.call: place_order
    confirm: approve
  - checkout.call: get_checkout
    expect: { $.status: completed }
