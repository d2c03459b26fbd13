name: No method finds a task that does not exist
probe: true
steps:
  - {
      a2a.call: GetTask,
      with: &task { id: 00000000-0000-4000-8000-000000000000 },
      each: true,
      deliberate: true,
      expect: &missing { $.error: TaskNotFound },
    }
  - { a2a.call: CancelTask, with: *task, each: true, deliberate: true, expect: *missing }
  - { a2a.call: SubscribeToTask, with: *task, each: true, deliberate: true, expect: *missing }
  - a2a.call: ListTaskPushNotificationConfigs
    with: { taskId: 00000000-0000-4000-8000-000000000000 }
    each: true
    deliberate: true
    expect: *missing
  - a2a.call: ListTasks
    with: { contextId: 00000000-0000-4000-8000-000000000000, pageSize: 1 }
    extensions: [https://example.com/extensions/unknown/v1]
    each: true
    expect: { $.result.tasks: [] }
