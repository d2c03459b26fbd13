name: No method finds a task that does not exist
probe: true
steps:
  - { a2a.methods: 00000000-0000-4000-8000-000000000000, deliberate: true }
  - a2a.call: ListTasks
    with: { contextId: 00000000-0000-4000-8000-000000000000, pageSize: 1 }
    extensions: [https://example.com/extensions/unknown/v1]
    each: true
