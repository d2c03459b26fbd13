name: A caller without credentials gets what the card says
probe: true
steps:
  # With the config's credentials, to tell an agent that serves nobody from one that serves no guest.
  - { a2a.call: GetTask, with: { id: 00000000-0000-4000-8000-000000000000 }, deliberate: true }
  - a2a.call: GetTask
    with: { id: 00000000-0000-4000-8000-000000000000 }
    headers: &none { Authorization: null }
    each: true
    deliberate: true
  - { a2a.call: ListTasks, with: { contextId: 00000000-0000-4000-8000-000000000000 }, headers: *none, each: true }
  - { a2a.call: GetExtendedAgentCard, headers: *none, each: true, expectOfOurs: &refused { $.status: 401 } }
  - a2a.call: GetExtendedAgentCard
    headers: &madeUp { Authorization: Bearer made-up-token, X-API-Key: null }
    each: true
    deliberate: true
    expectOfOurs: *refused
  - {
      a2a.call: ListTasks,
      with: { contextId: 00000000-0000-4000-8000-000000000000 },
      headers: *madeUp,
      each: true,
      deliberate: true,
    }
