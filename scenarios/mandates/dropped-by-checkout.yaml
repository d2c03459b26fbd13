name: The checkout stops signing after AP2 was negotiated
journey: mandates/rest
faults: [checkout-drops-ap2]
findings:
  - { check: ucp/checkout-authorized, culprit: checkout }
