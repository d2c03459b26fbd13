name: The assistant waits for as long as a 429 asks
journey: journeys/agent-alone
faults: ["http-429:assistant-agent:create_checkout"]
