name: A tokenizer gives a card back only for what its token was bound to
needs: [mock]
steps:
  - http.send: POST
    url: &tokenize https://seamline.example/mockpay/tokenize
    headers: &participant { Authorization: Bearer participant-1 }
    with:
      credential: &card { type: pan, number: "4242424242424242", expiry_month: 12, expiry_year: 2030 }
      binding: { type: dev.ucp.shopping.checkout, id: chk_1 }
    save: { token: $.body.token }
  - http.send: POST
    url: &detokenize https://seamline.example/mockpay/detokenize
    headers: *participant
    with: { token: "${token}", binding: { type: dev.ucp.shopping.cart, id: chk_1 } }
    deliberate: true
    status: 403
  - http.send: POST
    url: *detokenize
    headers: *participant
    with: { token: "${token}", binding: { type: dev.ucp.shopping.checkout, id: chk_1, note: unknown to it } }
    status: 200
  - http.send: POST
    url: *tokenize
    headers: *participant
    with: { credential: *card, binding: { type: com.example.booking, id: stay_1 } }
    status: 200
