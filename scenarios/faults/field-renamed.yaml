name: line_items renamed on the way
journey: journeys/agent-alone
faults: [field-renamed]
findings:
  - { check: ucp/response-schema, culprit: agent }
