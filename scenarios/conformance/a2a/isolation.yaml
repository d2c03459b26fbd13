name: One buyer cannot reach another's task by any method
probe: true
needs: [identity]
steps:
  - a2a.call: SendMessage
    as: buyer-1
    say: ${shop.message}
    with: { configuration: &now { returnImmediately: true } }
    save: { task: $.task.id, context: $.task.contextId }
  - { a2a.call: ListTasks, as: buyer-1, with: &context { contextId: "${context}" } }
  - { a2a.call: ListTasks, as: buyer-2, with: *context, expect: { $.result.tasks: [] } }
  - {
      a2a.call: GetTask,
      as: buyer-2,
      with: &task { id: "${task}" },
      each: true,
      deliberate: true,
      expect: &hidden { $.error: TaskNotFound },
    }
  - { a2a.call: GetTask, headers: { Authorization: null }, with: *task, each: true, deliberate: true, expect: *hidden }
  - { a2a.call: SubscribeToTask, as: buyer-2, with: *task, each: true, deliberate: true, expect: *hidden }
  - {
      a2a.call: ListTaskPushNotificationConfigs,
      as: buyer-2,
      with: { taskId: "${task}" },
      each: true,
      deliberate: true,
      expect: *hidden,
    }
  - {
      a2a.call: DeleteTaskPushNotificationConfig,
      as: buyer-2,
      with: { taskId: "${task}", id: any },
      each: true,
      deliberate: true,
      expect: *hidden,
    }
  - a2a.call: SendMessage
    as: buyer-2
    say: ${shop.message}
    with: { message: { taskId: "${task}" }, configuration: *now }
    deliberate: true
    expect: *hidden
  - { a2a.call: CancelTask, as: buyer-2, with: *task, each: true, deliberate: true, expect: *hidden }
  - { a2a.call: CancelTask, as: buyer-1, with: *task, expect: { $.task.state: TASK_STATE_CANCELED } }
