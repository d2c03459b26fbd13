name: A second buyer gets nothing of the first one's
probe: true
steps:
  - ucp.stranger: buyer
