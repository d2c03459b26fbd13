name: Each older release has a profile of its own
steps:
  - checkout.profiles: older
