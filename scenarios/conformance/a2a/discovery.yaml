name: The agent publishes a card
probe: true
steps:
  - discover: card
