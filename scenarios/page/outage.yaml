name: A tool says so when its request fails
needs: [mock]
steps:
  - page.exercise: add_to_cart
