import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { PaymentHandlers } from '@seamline/protocols/ucp/model/profile';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';

const HANDLER_ID = 'mockpay';

export const GIFT_CARD = 'gift_card';

/** Gift cards are taken only in a split payment. */
export function paymentHandlers(giftCards?: boolean): PaymentHandlers {
  return {
    'example.seamline.mockpay': [
      {
        id: HANDLER_ID,
        version: UCP_VERSION,
        spec: 'https://seamline.example/mockpay',
        schema: 'https://seamline.example/mockpay/schema.json',
        available_instruments: [{ type: 'card' }, ...(giftCards ? [{ type: GIFT_CARD }] : [])],
      },
    ],
  };
}

export type PaymentOutcome = 'approved' | 'declined' | 'challenged' | 'pending';

function testCard(token: string, last_digits: string): Instrument {
  return {
    id: `card_${last_digits}`,
    handler_id: HANDLER_ID,
    type: 'card',
    selected: true,
    display: { brand: 'visa', last_digits },
    credential: { type: 'token', token },
  };
}

/** The mock handler's cards. It declines every other token. */
export const TEST_CARDS: Readonly<Record<PaymentOutcome, Instrument>> = {
  approved: testCard('mockpay_approve', '4242'),
  declined: testCard('mockpay_decline', '0002'),
  challenged: testCard('mockpay_challenge', '3220'),
  pending: testCard('mockpay_pending', '0077'),
};

export function authorize({ handler_id, credential }: Instrument): PaymentOutcome {
  const outcomes = ['approved', 'challenged', 'pending'] as const;
  const outcome = outcomes.find((one) => TEST_CARDS[one].credential?.token === credential?.token);
  return handler_id === HANDLER_ID && outcome ? outcome : 'declined';
}
