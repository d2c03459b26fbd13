name: A broken request is refused with the right error
probe: true
steps:
  - a2a.envelopes: 00000000-0000-4000-8000-000000000000
