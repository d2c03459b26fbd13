name: A card signed with a new key under the old kid
journey: signatures/signed-card
faults: [card-kid-reused]
findings:
  - { check: a2a/card-signature, culprit: agent }
