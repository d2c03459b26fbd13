name: In 2026-08-25 an Action holds up a checkout until the buyer has done it
assistant: { release: "2026-08-25" }
needs: [mock]
shop: { extras: [actions] }
steps:
  - ucp.extensions: offer
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
  - checkout.call: prepare_checkout
    expect: { $.status: incomplete }
    save: { page: "$.actions['example.seamline.age_check'][0].config.url" }
  - { http.send: POST, url: "${page}", status: 200 }
  - { checkout.call: get_checkout, expect: { $.status: ready_for_complete } }
  - checkout.call: complete_checkout
