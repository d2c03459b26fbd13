name: The business publishes a profile
steps:
  - discover: profile
