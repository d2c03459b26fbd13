name: The version of a request is matched by major and minor, and none means 0.3
probe: true
steps:
  - a2a.call: GetTask
    with: { id: 00000000-0000-4000-8000-000000000101 }
    headers: { A2A-Version: 1.0.1 }
    version: "1.0"
    each: true
    deliberate: true
    expectOfOurs: { $.error: TaskNotFound }
  - a2a.call: ListTasks
    with: { contextId: 00000000-0000-4000-8000-000000000000 }
    headers: { A2A-Version: null }
    each: true
    deliberate: true
    expectOfOurs: { $.error: MethodNotFound }
