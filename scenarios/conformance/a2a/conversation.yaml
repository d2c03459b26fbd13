name: A conversation keeps its context, its tasks and their history
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { configuration: &now { returnImmediately: true } }
    save: { first: $.task.id, context: $.task.contextId }
  - { a2a.call: GetTask, with: { id: "${first}", historyLength: 0 } }
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { message: { taskId: "${first}", contextId: 5ea311e0-0000-4000-8000-000000000002 }, configuration: *now }
    deliberate: true
  - { a2a.call: SendMessage, say: "${shop.message}", with: { message: { taskId: "${first}" }, configuration: *now } }
  - { a2a.call: CancelTask, with: { id: "${first}" } }
  - { a2a.call: GetTask, with: { id: "${first}", historyLength: 1 } }
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { message: { contextId: "${context}" }, configuration: *now }
    save: { second: $.task.id }
  - { a2a.call: ListTasks, with: { contextId: "${context}" }, each: true, expectOfOurs: { $.result.totalSize: 2 } }
  - { a2a.call: ListTasks, with: { contextId: "${context}", status: TASK_STATE_CANCELED, pageSize: 2 }, each: true }
  # The second task gets its last status after a younger one. An agent may allow a context only one open task.
  - { a2a.call: SendMessage, say: "${shop.message}", with: { message: { contextId: "${context}" } }, deliberate: true }
  - { a2a.call: CancelTask, with: { id: "${second}" } }
  - { a2a.call: ListTasks, with: { contextId: "${context}" } }
  - a2a.tasks: close
  - a2a.pages: { contextId: "${context}", pageSize: 1 }
  # Last, since an agent may refuse a context that it did not make.
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { message: { contextId: 5ea311e0-0000-4000-8000-000000000001 }, configuration: *now }
  - a2a.tasks: close
