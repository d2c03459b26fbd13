name: A task takes every method while it is open, and stays as it ended
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    save: { task: $.task.id }
  - &all { a2a.methods: "${task}", say: "${shop.message}" }
  - { a2a.call: GetTask, with: { id: "${task}" }, expectOfOurs: { $.task.state: TASK_STATE_CANCELED } }
  - { a2a.call: GetTask, with: { id: "${task}", historyLength: 1 } }
  - *all
  - a2a.tasks: close
