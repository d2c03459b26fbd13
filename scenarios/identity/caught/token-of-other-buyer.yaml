name: A token for another buyer
journey: identity/one-person
faults: [token-of-other-buyer]
findings:
  - { check: handoff/buyer-preserved, culprit: assistant }
