name: A card edited after signing
journey: purchase
faults: [card-edited]
findings:
  - { check: a2a/card-signature, culprit: agent }
