name: A task waits for the buyer to sign in, and is theirs from then on
probe: true
needs: [mock]
shop: { gates: ["dev.ucp.shopping.checkout:manage"] }
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    expectOfOurs: { $.task.state: TASK_STATE_AUTH_REQUIRED }
    save: { task: $.task.id }
  - a2a.call: SendMessage
    as: buyer-1
    say: ${shop.message}
    with: { message: { taskId: "${task}" } }
    expectOfOurs: { $.task.state: TASK_STATE_INPUT_REQUIRED }
  - { a2a.call: GetTask, as: buyer-2, with: { id: "${task}" }, deliberate: true }
