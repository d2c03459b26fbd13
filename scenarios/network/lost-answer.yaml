name: The agent's answer to a completion is lost, and the retry finds the same order
journey: journeys/agent-alone
faults: ["lost-answer:assistant-agent:complete_checkout"]
