page: Agent Card
sections:
  "4.4":
    - must: A card has every required member.
      check: a2a/card-schema
