name: A tool meets valid, boundary and invalid inputs
needs: [mock]
steps:
  - page.exercise: search_products
