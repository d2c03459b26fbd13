name: A declined card places no order by any route, and the approved one then does
probe: true
oneTransport: true
steps:
  - ucp.payments: declined
