name: The page offers tools
steps:
  - page.open: ${urls.page}
    observe: true
