name: The limits that the config states for an agent hold
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: { returnImmediately: true } }
    save: { task: $.task.id }
  - a2a.limits: ${task}
  - a2a.tasks: close
  - a2a.await: streams
