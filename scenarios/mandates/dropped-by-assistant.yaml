name: The assistant completes without a mandate after AP2 was negotiated
journey: mandates/rest
faults: [assistant-drops-mandate]
findings:
  - { check: ucp/mandates-valid, culprit: assistant }
