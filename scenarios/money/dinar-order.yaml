name: A Kuwaiti dinar keeps its three decimals
journey: purchase
shop: { currency: KWD }
