name: A checkout meets the schemas of the business's own extensions
probe: true
description: The request is marked deliberate because the assistant knows nothing of what those extensions ask for.
needs: [callback, vendor-extension]
oneTransport: true
shop: { extras: [vendor-extension] }
steps:
  - ucp.extensions: offer
  - checkout.call: create_checkout
    with: { line_items: [{ item: { id: "${shop.item}" }, quantity: 1 }] }
    deliberate: true
