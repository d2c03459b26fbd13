name: The REST endpoint refuses TLS 1.2
probe: true
tls: true
steps:
  - tls.offer: TLSv1.2
    expectOfOurs: { $.accepted: false }
