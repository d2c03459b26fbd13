name: Each older release has a profile of its own
probe: true
steps:
  - checkout.profiles: older
