page: Order over REST
musts: 9
withoutRow:
  A generated field table that repeats rules of the order page: 2
sections:
  Protocol Fundamentals:
    - must: Every answer with a 2xx status is valid JSON.
      check: ucp/response-schema
    - must: The endpoint is HTTPS, except on loopback, and answers over no older TLS when it is offered 1.3. To answer a probe that offers only older versions gives a warning. A recording does not show the version.
      times: 2
      check: [ucp/served-over-https, ucp/rest-speaks-tls-1-3, ucp/rest-refuses-old-tls]
  HTTP Headers:
    - must: Every request has UCP-Agent, as a dictionary whose profile is a string. In a recording, a read without it is noticed only if the answer has a ucp member.
      times: 2
      check: ucp/platform-named
    - must: The URL of the platform's profile ends in /.well-known/ucp.
      unseen: The signatures page frees a platform's URL of this, and the examples here use another path, so either reading passes.
  Conformance:
    - must: A platform reads the messages before the order.
      unseen: The order in which it reads an answer is in no message.
    - should: An answer that holds an order is signed.
      check: ucp/order-answer-signed
