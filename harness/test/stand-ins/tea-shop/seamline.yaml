# What the owner of the tea shop would write. The test adds the targets.
shop:
  buyer: { first_name: Jördis, last_name: Müller-Lüdenscheidt, email: kundin@teehaus.example }
  address: { street_address: Deichstraße 12, postal_code: "26721", address_locality: Emden, address_country: DE }
  payment:
    approved: { id: karte-1, handler_id: testkasse, type: card, credential: { type: token, token: "${CARD_TOKEN}" } }
before:
  - page.click: Nur notwendige
  - page.click: Mein Konto
  - { page.fill: E-Mail-Adresse, with: kundin@teehaus.example }
  - { page.fill: Passwort, with: "${PASSWORD}" }
  - page.click: Anmelden
tools:
  search_products:
    tool: artikel_suchen
    with: { suchbegriff: "${with.query}" }
  add_to_cart:
    tool: in_den_warenkorb
    with: { artikelnummer: "${with.item}", stückzahl: "${with.quantity}" }
    result: &cart
      currency: EUR
      line_items: &rows
        $each: '(?<count>\d+) × .+? \(Art\.-Nr\. (?<id>\S+)\) zu je (?<price>\S+\s€)'
        item: { id: $.id, price: { $major: $.price } }
        quantity: $.count
      totals:
        - &subtotal { type: subtotal, amount: { $major: { $match: 'Zwischensumme: (\S+\s€)' } } }
  begin_checkout:
    tool: zur_kasse
    result: *cart
  get_order:
    tool: bestellung_anzeigen
    with: { bestellnummer: "${with.order_id}" }
    result:
      id: { $match: 'Bestellung (\S+),' }
      currency: EUR
      line_items: *rows
      totals:
        - *subtotal
        - { type: fulfillment, amount: { $major: { $match: 'Versand: (\S+\s€)' } } }
        - { type: total, amount: { $major: { $match: 'Gesamtbetrag: (\S+\s€)' } } }
