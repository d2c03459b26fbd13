name: A message starts one task, and a task ends in one way, when requests come at once
probe: true
steps:
  # What an agent fetches for a new caller is then in its cache.
  - { a2a.call: SendMessage, say: "${shop.message}", with: { configuration: { returnImmediately: true } } }
  - a2a.race: ${shop.message}
  - a2a.tasks: close
