name: An agent rotates its key, and its card still verifies
steps:
  - keys.rotate: agent
  - discover: card
