name: The page speaks 2026-04-08, the assistant 2026-08-25, and the purchase is the same
journey: purchase
assistant: { release: "2026-08-25" }
