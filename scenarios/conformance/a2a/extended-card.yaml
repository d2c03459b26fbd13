name: The extended card is for a caller who has signed in
probe: true
needs: [extendedAgentCard, tokens]
steps:
  - {
      a2a.call: GetExtendedAgentCard,
      as: buyer-1,
      each: true,
      expectOfOurs: { "$.result.skills[*].id": own-checkouts },
    }
  - { a2a.call: GetExtendedAgentCard, headers: { Authorization: null }, each: true, expectOfOurs: { $.status: 401 } }
