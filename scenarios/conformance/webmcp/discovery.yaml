name: The page offers tools
probe: true
steps:
  - page.open: ${urls.page}
    observe: true
