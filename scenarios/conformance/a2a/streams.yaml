name: A message is answered as a stream on every binding, and the task is stored as it was streamed
probe: true
steps:
  - a2a.call: SendStreamingMessage
    say: ${shop.message}
    each: true
    expectOfOurs: { $.task.state: TASK_STATE_INPUT_REQUIRED }
  - a2a.tasks: close
