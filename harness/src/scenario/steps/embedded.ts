import { isSecureUrl } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { delegationsOf, PAYMENT_CREDENTIAL } from '@seamline/protocols/ucp/embedded';
import * as z from 'zod';
import type { EmbeddedHost } from '../../drivers/embedded/host.ts';
import { unknownWord } from '../../spelling.ts';
import { checkoutCalls } from '../../trace/ucp-calls.ts';
import { confirm, type Stage, type StepKind, stepKind } from '../step.ts';

const hosts = new WeakMap<Stage, EmbeddedHost>();

export const embeddedOpen: StepKind = stepKind(
  {
    'embedded.open': z.literal('checkout').describe("Frames the last checkout's continue_url in a host page"),
    delegate: z.array(z.literal(PAYMENT_CREDENTIAL)).optional().describe('What the host asks to handle, where allowed'),
    upgrade: z.boolean().optional().describe('Move the session to a MessagePort'),
  },
  async ({ delegate = [], upgrade }, stage) => {
    const checkout = checkoutCalls(stage.testbed.trace()).findLast(({ exchange }) => exchange.from === 'assistant')
      ?.resource.value;
    const allowed = delegationsOf(checkout);
    const place = stringAt(checkout, 'continue_url') ?? '';
    if (!allowed || !isSecureUrl(place)) throw new Error('There is no open checkout that offers to be embedded.');
    const url = new URL(place);
    url.searchParams.set('ec_version', stringAt(checkout, 'ucp', 'version') ?? '');
    const asked = delegate.filter((name) => allowed.includes(name));
    if (asked.length > 0) url.searchParams.set('ec_delegate', asked.join());
    const host = await (await stage.page()).embed({ url: url.href, upgrade });
    hosts.set(stage, host);
    return { value: host.started };
  },
);

export const embeddedPress: StepKind = stepKind(
  {
    'embedded.press': z.string().describe('The buyer presses the button of the frame whose label holds this text'),
    until: z.string().optional().describe('The message of the frame to wait for; defaults to ec.complete'),
    pay: z.string().optional().describe('The card of shop.payment that the host releases; defaults to "approved"'),
    confirm,
  },
  async ({ 'embedded.press': label, until = 'ec.complete', pay, confirm: answer }, stage) => {
    const host = hosts.get(stage);
    if (!host) throw new Error('No checkout is embedded yet. Put "embedded.open: checkout" before this step.');
    const { payment } = stage.testbed.shop;
    if (pay !== undefined && !payment[pay]) throw new Error(unknownWord('card', pay, Object.keys(payment)));
    return { value: await host.press({ label, until, confirm: answer, card: payment[pay ?? 'approved'] }) };
  },
);
