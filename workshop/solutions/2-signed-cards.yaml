name: A card that brings its own keys
faults: [card-foreign-jku]
findings:
  - { check: a2a/card-signature, culprit: agent }
steps:
  - discover: card
