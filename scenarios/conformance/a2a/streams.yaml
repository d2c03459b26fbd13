name: A message is answered as a stream on every binding, if the card says so
probe: true
steps:
  - a2a.call: SendStreamingMessage
    say: ${shop.message}
    each: true
    expect: { $.task.state: TASK_STATE_INPUT_REQUIRED }
