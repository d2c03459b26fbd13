name: An answer changed under its signature
journey: signatures/signed-purchase
faults: [answer-changed-under-signature]
findings:
  - { check: ucp/digest-matches, culprit: checkout }
