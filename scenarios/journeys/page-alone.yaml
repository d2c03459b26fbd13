name: A purchase on the page alone
steps:
  - page.call: add_to_cart
    with: { item: "${shop.item}", quantity: "${shop.quantity}" }
  - page.call: begin_checkout
    confirm: approve
  - page.call: set_delivery
    with:
      email: ${shop.buyer.email}
      first_name: ${shop.buyer.first_name}
      last_name: ${shop.buyer.last_name}
      street_address: ${shop.address.street_address}
      address_locality: ${shop.address.address_locality}
      postal_code: ${shop.address.postal_code}
      address_country: ${shop.address.address_country}
  - page.call: place_order
    confirm: approve
  - page.shows: via agent
