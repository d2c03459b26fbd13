name: A message that names no real task is refused, and so is a broken request about a real one
probe: true
steps:
  - { a2a.methods: 00000000-0000-4000-8000-000000000000, say: "${shop.message}", deliberate: true }
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: { returnImmediately: true } }
    save: { task: $.task.id }
  - a2a.envelopes: ${task}
  - a2a.tasks: close
