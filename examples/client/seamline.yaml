merchant:
  catalog: products.csv
  apiKeys: [outfitter-test-key]
  shipping:
    - { id: post, title: By post, price: 7.00, freeFrom: 200 }
  tax: { CH: 8.1 }
