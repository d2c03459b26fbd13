name: Push configurations are kept, and a webhook is notified with its credentials
probe: true
needs: [pushNotifications, callback]
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    webhook: first
    with: { configuration: { returnImmediately: true } }
    save: { task: $.task.id }
  - a2a.call: CreateTaskPushNotificationConfig
    webhook: second
    with: { taskId: "${task}", id: second }
    save: { config: $.result.id }
  - { a2a.call: GetTaskPushNotificationConfig, with: &config { taskId: "${task}", id: "${config}" }, each: true }
  - { a2a.call: ListTaskPushNotificationConfigs, with: &all { taskId: "${task}" }, each: true }
  - { a2a.call: DeleteTaskPushNotificationConfig, with: *config }
  - { a2a.call: DeleteTaskPushNotificationConfig, with: *config }
  - { a2a.call: ListTaskPushNotificationConfigs, with: *all }
  # If this one is called, the agent is willing to call the assistant's address.
  - { a2a.call: CreateTaskPushNotificationConfig, webhook: third, with: { taskId: "${task}", id: third } }
  - { a2a.call: CancelTask, with: &task { id: "${task}" } }
  - { a2a.await: push, webhook: first }
  - { a2a.call: GetTask, with: *task }
