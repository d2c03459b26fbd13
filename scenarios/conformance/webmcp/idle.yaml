name: The tools stay while nobody uses the page
probe: true
steps:
  - page.open: ${urls.page}
    observe: true
  - page.idle: 1200
