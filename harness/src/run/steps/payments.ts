import { at, listAt, stringAt } from '@seamline/protocols/json';
import { BANK_ACTION, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { showSurface } from '../../assistant/embedded/surface.ts';
import { bankActions, unusable } from '../../checks/readings/payment/bank-actions.ts';
import { unknownWord } from '../../core/spelling.ts';
import { Stop } from '../../core/stop.ts';
import { need } from '../../discovery/need.ts';
import { deliberate, type StepKind, stepKind } from './step.ts';

const share = z.strictObject({
  pay: z.string().default('approved').describe('The card of shop.payment'),
  amount: z.int().min(0).optional().describe('What it is to pay; without it, the rest'),
});

export const checkoutSplit: StepKind = stepKind(
  { 'checkout.split': z.array(share).describe('Completes the last checkout with these instruments'), deliberate },
  async ({ 'checkout.split': shares, deliberate }, context) => {
    const { payment } = context.testbed.shop;
    const instruments = shares.map(({ pay, amount }, index) => {
      if (!payment[pay]) throw new Error(unknownWord('card', pay, Object.keys(payment)));
      return { ...payment[pay], id: `share_${index + 1}`, selected: undefined, amount };
    });
    const channel = context.assistant.channels[await context.assistant.transport()];
    const body = { payment: { instruments } };
    const first = await context.assistant.shop(channel, { operation: 'complete_checkout', body, deliberate });
    return { value: (await awaitOutcome(context, channel, first)).body };
  },
  (step) => [
    ...(['direct', 'profile', 'orders'] as const),
    need('capability', NEW_CAPABILITY.split),
    ...['approved', ...step['checkout.split'].map(({ pay }) => pay)].map((pay) => need('shop', `payment.${pay}`)),
  ],
);

/** A collection and a challenge, and each once more. */
const MOST_SURFACES = 4;

export const checkoutAuthenticate: StepKind = stepKind(
  {
    'checkout.authenticate': z
      .string()
      .describe(
        "Frames each of the bank's surfaces that the last checkout asks for. The buyer presses the challenge's button with this text",
      ),
  },
  async ({ 'checkout.authenticate': label }, context) => {
    const { assistant, testbed } = context;
    const channel = assistant.channels[await assistant.transport()];
    const shown = new Set<unknown>();
    for (;;) {
      const { body } = await assistant.shop(channel, { operation: 'get_checkout' });
      const listed = Object.values(BANK_ACTION).flatMap((type) => listAt(body, 'actions', type));
      const id = listed.map((one) => stringAt(one, 'id')).find((one) => !shown.has(one));
      const action = bankActions(testbed.trace()).findLast((one) => one.actionId === id && one.id === at(body, 'id'));
      if (!action?.url || shown.size === MOST_SURFACES) return { value: body };
      const flaw = unusable(action);
      if (flaw) throw new Stop(`The assistant declines an Action that ${flaw.words}.`);
      shown.add(id);
      const surface = { url: action.url, label: action.type === BANK_ACTION.challenge ? label : undefined };
      await (await context.page()).inOwnTab((tab) => showSurface(testbed, tab, surface));
    }
  },
  () => ['direct', 'profile', 'orders', 'frame', need('capability', NEW_CAPABILITY.authentication)],
);
