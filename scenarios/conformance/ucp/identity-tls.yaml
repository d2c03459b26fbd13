name: The token endpoint refuses TLS 1.1
probe: true
tls: true
steps:
  - tls.offer: TLSv1.1
    expect: { $.accepted: false }
