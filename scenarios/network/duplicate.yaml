name: A completion that arrives twice at each hop makes one order
journey: journeys/agent-alone
faults: ["duplicate:agent:complete_checkout", "duplicate:checkout:complete_checkout"]
