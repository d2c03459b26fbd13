name: A webhook that was deleted is not notified
probe: true
needs: [pushNotifications, callback]
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: { returnImmediately: true } }
    save: { task: $.task.id }
  - a2a.call: CreateTaskPushNotificationConfig
    webhook: deleted
    with: { taskId: "${task}", id: deleted }
    save: { config: $.result.id }
  - { a2a.call: CreateTaskPushNotificationConfig, webhook: kept, with: { taskId: "${task}", id: kept } }
  - { a2a.call: DeleteTaskPushNotificationConfig, with: { taskId: "${task}", id: "${config}" } }
  - { a2a.call: CancelTask, with: &task { id: "${task}" } }
  - { a2a.await: push, webhook: kept, expectOfOurs: { $.received: true } }
  - { a2a.call: GetTask, with: *task }
