name: Every subscriber to a task gets the same updates, also when one leaves
probe: true
needs: [streaming]
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: &now { returnImmediately: true } }
    save: { task: $.task.id }
  - { a2a.call: SubscribeToTask, with: &task { id: "${task}" }, stream: background }
  - { a2a.call: SubscribeToTask, with: *task, each: true, stream: background }
  - { a2a.call: SubscribeToTask, with: *task, stream: leave }
  - { a2a.call: SendMessage, say: "${shop.message}", with: { message: { taskId: "${task}" }, configuration: *now } }
  - { a2a.call: CancelTask, with: *task }
  - { a2a.await: streams, expectOfOurs: { $.open: 0 } }
