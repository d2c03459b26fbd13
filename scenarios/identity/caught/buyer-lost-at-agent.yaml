name: The buyer is lost at the agent
journey: identity/linked
faults: [buyer-lost-at-agent]
findings:
  - { check: handoff/buyer-reaches-business, culprit: agent }
