name: The agent publishes a card
steps:
  - discover: card
