name: The buyer takes over where no tool is used
needs: [mock]
steps:
  - page.fill: Search the shop
    with: teapot
  - page.read: Search the shop
    expect: { $.text: teapot }
  - page.click: Search
  - page.click: "Add: Glass teapot"
  - page.click: Cart 1
    role: link
  - page.read: Your cart
    role: heading
  - page.call: view_cart
    expect: { "$.line_items[0].item.title": Glass teapot }
