name: A broken request is refused with the right error
probe: true
steps:
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "method": '
    over: JSONRPC
    each: true
    deliberate: true
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "params": {}}'
    over: JSONRPC
    each: true
    deliberate: true
  - a2a.call: GetTask
    text: '{"jsonrpc": "2.0", "id": 1, "method": "NoSuchMethod", "params": {}}'
    over: JSONRPC
    each: true
    deliberate: true
