name: A forint keeps the two decimals that Intl leaves out
journey: purchase
shop: { currency: HUF }
