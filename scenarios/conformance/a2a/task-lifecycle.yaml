name: A task can be read on every binding, and stays as it ended
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    save: { task: $.task.id }
  - { a2a.call: CancelTask, with: &task { id: "${task}" }, expect: { $.task.state: TASK_STATE_CANCELED } }
  - { a2a.call: GetTask, with: *task, each: true }
  - { a2a.call: CancelTask, with: *task, each: true, expect: { $.error: TaskNotCancelable } }
  - { a2a.call: SubscribeToTask, with: *task, each: true, expect: &ended { $.error: UnsupportedOperation } }
  - { a2a.call: ListTaskPushNotificationConfigs, with: { taskId: "${task}" }, each: true }
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { message: { taskId: "${task}" }, configuration: { returnImmediately: true } }
    each: true
    expect: *ended
