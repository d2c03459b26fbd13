name: A broken request is refused with the right error
probe: true
steps:
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "method": '
    over: JSONRPC
    each: true
    deliberate: true
    expect: { $.error: ParseError }
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "params": {}}'
    over: JSONRPC
    each: true
    deliberate: true
    expect: { $.error: InvalidRequest }
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "method": "NoSuchMethod", "params": {}}'
    over: JSONRPC
    each: true
    deliberate: true
    expect: { $.error: MethodNotFound }
  - { a2a.call: GetTask, over: JSONRPC, each: true, deliberate: true, expect: &invalid { $.error: InvalidParams } }
  - { a2a.call: ListTasks, with: { pageSize: -1 }, each: true, deliberate: true, expect: *invalid }
