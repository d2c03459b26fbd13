name: The tools of each route do what they declare
probe: true
steps:
  - page.crawl: 8
  - page.exercise: all
