name: A retry after a lost answer may repeat its mandates
journey: mandates/agent
faults: ["lost-answer:agent:complete_checkout"]
