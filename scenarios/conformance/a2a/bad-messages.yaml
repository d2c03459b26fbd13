name: A message that is invalid, or names no real task, is refused
probe: true
steps:
  - {
      a2a.call: SendMessage,
      with: { configuration: &now { returnImmediately: true } },
      version: "1.0",
      each: true,
      deliberate: true,
      expect: { $.error: InvalidParams },
    }
  - a2a.call: SendMessage
    say: ${shop.message}
    with: { message: { taskId: 00000000-0000-4000-8000-000000000000 }, configuration: *now }
    each: true
    deliberate: true
    expect: { $.error: TaskNotFound }
  - a2a.call: SendMessage
    with:
      message: { parts: [{ text: "${shop.message}", mediaType: application/x-unknown }] }
      configuration: *now
    version: "1.0"
    each: true
    deliberate: true
    expect: { $.error: ContentTypeNotSupported }
