name: An Iraqi dinar keeps the three decimals that Intl leaves out
journey: purchase
shop: { currency: IQD }
