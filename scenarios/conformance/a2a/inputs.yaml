name: Each method refuses what its schema forbids
probe: true
steps:
  - a2a.inputs: unknown-task
