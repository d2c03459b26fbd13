name: Extensions are activated, confirmed and required as the card says
probe: true
steps:
  - a2a.call: SendMessage
    say: ${shop.message}
    with: &now { configuration: { returnImmediately: true } }
    extensions: [declared]
  - a2a.call: SendMessage
    say: ${shop.message}
    with: *now
    headers: { A2A-Extensions: null }
    deliberate: true
  - a2a.call: SendMessage
    say: ${shop.message}
    with: *now
    headers: { A2A-Extensions: null, X-A2A-Extensions: null }
    deliberate: true
  - a2a.tasks: close
