name: The page works in a browser without WebMCP
probe: true
steps:
  - page.open: ${urls.page}
    observe: true
  - page.open: ${urls.page}
    webmcp: false
