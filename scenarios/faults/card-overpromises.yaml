name: A card that outbids the profile
journey: journeys/agent-alone
faults: [card-overpromises]
findings:
  - { check: handoff/card-matches-profile, culprit: agent }
