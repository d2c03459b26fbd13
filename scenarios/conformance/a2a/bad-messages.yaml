name: A message that names no real task, or has a part of an unknown type, is refused
probe: true
steps:
  - { a2a.methods: 00000000-0000-4000-8000-000000000000, say: "${shop.message}", deliberate: true }
  - a2a.call: SendMessage
    with:
      message: { parts: [{ text: "${shop.message}", mediaType: application/x-unknown }] }
      configuration: { returnImmediately: true }
    version: "1.0"
    each: true
    deliberate: true
    expectOfOurs: { $.error: ContentTypeNotSupported }
  - a2a.tasks: close
