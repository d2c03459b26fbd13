import type { Edit } from '../../core/faults/edits.ts';

/** A higher total that still adds up. */
export const DEARER_SHIPPING: Edit = { raise: "$.totals[?@.type=='fulfillment' || @.type=='total'].amount", by: 300 };

export const UNSIGNED: readonly Edit[] = [{ header: 'signature' }, { header: 'signature-input' }];

/** Multiplies every amount and price, so that a document still adds up. */
export function moneyTimes(by: number): Edit[] {
  return ['$..amount', '$..price'].map((scale) => ({ scale, by }));
}

export const MADE_UP_ORDER = { id: 'ord_1', permalink_url: 'https://shop.example/orders/1' };

/** Turns a checkout that was refused into one that was completed. */
export const COMPLETED_ANYWAY: readonly Edit[] = [
  { merge: '$', with: { status: 'completed', messages: [], order: MADE_UP_ORDER } },
  { remove: '$.continue_url' },
];
