name: The business publishes a profile
probe: true
steps:
  - discover: profile
