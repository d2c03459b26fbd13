name: A webhook that meets a 503 is sent again
journey: signatures/signed-purchase
faults: ["http-503:checkout-assistant:order_webhook:1"]
