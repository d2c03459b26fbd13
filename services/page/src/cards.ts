import { stringAt } from '@seamline/protocols/json';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { selectedIn } from '@seamline/protocols/ucp/request-form';
import { ShopError } from './errors.ts';
import type { PageOptions } from './options.ts';

export interface Card {
  name: string;
  label: string;
  instrument: Instrument;
  /** The bank waits for the buyer to confirm this card. */
  challenged?: boolean;
}

/** The cards that can pay a checkout, and the one that will. */
export interface CardChoice {
  cards: Card[];
  card?: Card;
}

function labelOf(instrument: Instrument): string {
  return `Card ending ${stringAt(instrument, 'display', 'last_digits') ?? '····'}`;
}

/** The buyer's wallet, and a platform's card if the bank has challenged that. Unless one is named, the checkout chooses. */
export function cardsFor(checkout: Checkout, wallet: PageOptions['cards'], named?: string): CardChoice {
  const cards: Card[] = Object.entries(wallet).map(([name, instrument]) => ({
    name,
    label: `${labelOf(instrument)} (${name})`,
    instrument,
  }));
  const held = selectedIn(checkout.payment?.instruments ?? []);
  let saved =
    held && cards.find(({ instrument }) => instrument.id === held.id && labelOf(instrument) === labelOf(held));
  if (held && checkout.messages?.some(({ code }) => code === 'requires_3ds')) {
    saved ??= { name: 'assistant', label: `${labelOf(held)} (from your assistant)`, instrument: held };
    if (!cards.includes(saved)) cards.push(saved);
    Object.assign(saved, { instrument: held, challenged: true });
  }
  if (named === undefined) return { cards, card: saved ?? cards[0] };
  const card = cards.find(({ name }) => name === named);
  if (card) return { cards, card };
  throw new ShopError(`card: Expected one of ${cards.map(({ name }) => name).join(', ')}`, 'Choose another card.');
}
