name: A push configuration is refused if it cannot work, and otherwise notified
probe: true
needs: [pushNotifications, callback]
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: { returnImmediately: true } }
    save: { task: $.task.id }
  - { a2a.call: CreateTaskPushNotificationConfig, webhook: plain, with: { taskId: "${task}", id: plain } }
  - a2a.inputs: webhooks
  - a2a.tasks: close
  - a2a.await: push
  - a2a.tasks: read
