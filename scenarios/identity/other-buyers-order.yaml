name: One buyer cannot read another's checkout or order
journey: linked
steps:
  - checkout.call: get_order
    as: buyer-2
    deliberate: true
    expect: {}
  - checkout.call: get_checkout
    as: buyer-2
    deliberate: true
    expect: {}
