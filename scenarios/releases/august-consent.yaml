name: In 2026-08-25 consent is given by purpose, and an update that is silent on it keeps it
assistant: { release: "2026-08-25" }
needs: [mock]
steps:
  - checkout.call: create_checkout
    with:
      line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }]
      buyer: { consent: { marketing: true } }
  - checkout.call: update_checkout
    with: { buyer: { email: "${shop.buyer.email}" } }
    expect:
      $.buyer.consent['dev.ucp.consent.marketing'].granted: true
      $.buyer.consent['dev.ucp.consent.marketing'].source: platform
      $.buyer.consent['dev.ucp.consent.analytics'].source: business
  - checkout.call: update_checkout
    with: { buyer: { email: "${shop.buyer.email}", consent: { analytics: false } } }
    expect:
      $.buyer.consent['dev.ucp.consent.marketing'].granted: true
      $.buyer.consent['dev.ucp.consent.analytics'].source: platform
  - checkout.call: complete_checkout
    with: { buyer: { consent: { marketing: false, analytics: false } } }
    expect:
      $.status: completed
      $.buyer.consent['dev.ucp.consent.marketing'].granted: false
