name: One buyer cannot reach another's task by any method, nor by its messageId
probe: true
needs: [tokens]
steps:
  - a2a.call: SendMessage
    as: buyer-1
    say: ${shop.message}
    with: &same { message: { messageId: "${uuid}" } }
    save: { task: $.task.id, context: $.task.contextId }
  - { a2a.call: ListTasks, as: buyer-1, with: &context { contextId: "${context}" } }
  - { a2a.call: ListTasks, as: buyer-2, with: *context }
  - { a2a.call: SendMessage, as: buyer-2, say: "${shop.message}", with: *same }
  - a2a.tasks: read
  - { a2a.methods: "${task}", as: buyer-2, say: "${shop.message}", deliberate: true }
  - { a2a.methods: "${task}", headers: { Authorization: null }, say: "${shop.message}", deliberate: true }
  - a2a.tasks: close
  - { a2a.call: GetTask, as: buyer-1, with: { id: "${task}" }, expectOfOurs: { $.task.state: TASK_STATE_CANCELED } }
