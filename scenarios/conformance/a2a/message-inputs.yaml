name: A message is refused if its schema forbids it, and otherwise kept as it was sent
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: { returnImmediately: true } }
  - { a2a.inputs: messages, say: "${shop.message}" }
  - a2a.tasks: close
