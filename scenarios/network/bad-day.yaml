name: A purchase survives a reset, a delay and two 503s
journey: journeys/agent-alone
faults:
  - reset:agent:card
  - delay:agent:create_checkout
  - http-503:checkout:complete_checkout:2
