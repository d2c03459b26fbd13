import { isSecureUrl } from '@seamline/protocols/http';
import { stringAt } from '@seamline/protocols/json';
import { bearerIn } from '@seamline/protocols/oauth/wire';
import { DELEGATIONS, delegationsOf, EMBEDDINGS, isEarly } from '@seamline/protocols/ucp/embedded';
import { address } from '@seamline/protocols/ucp/model/primitives';
import { SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import * as z from 'zod';
import type { EmbeddedHost } from '../../assistant/embedded/host.ts';
import { embeddables } from '../../checks/readings/ucp/embedded.ts';
import { unknownWord } from '../../core/spelling.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { confirm, type StepContext, type StepKind, stepKind } from './step.ts';

const hosts = new WeakMap<StepContext, EmbeddedHost>();

/** The business says where its frame is, and a token goes only to an origin that the user knows as the merchant's. */
async function tokenFor(frame: URL, { testbed: { urls }, assistant }: StepContext): Promise<string | undefined> {
  const known = [urls.checkout, urls.page].some((url) => new URL(url).origin === frame.origin);
  return known ? bearerIn((await assistant.accounts.headers()).authorization) : undefined;
}

export const embeddedOpen: StepKind = stepKind(
  {
    'embedded.open': z.enum(['checkout', 'cart']).describe('Frames the continue_url of the last one in a host page'),
    delegate: z.array(z.enum(DELEGATIONS)).optional().describe('What the host asks to handle, where allowed'),
    upgrade: z.boolean().optional().describe('Move the session to a MessagePort'),
    refuse: z.boolean().optional().describe('Answer the handshake with an error, and close the frame'),
    until: z.string().optional().describe('The message of the frame to wait for; defaults to its start'),
  },
  async ({ 'embedded.open': kind, delegate = [], upgrade, refuse, until }, context) => {
    const { prefix, query } = EMBEDDINGS[kind];
    const last = embeddables(context.testbed.trace()).findLast(
      (one) => one.kind === kind && one.resource.exchange.from === 'assistant',
    )?.resource.value;
    const place = stringAt(last, 'continue_url') ?? '';
    const allowed = delegationsOf(last);
    // A business may decide for each checkout and cart [embedded-checkout > Per-Checkout Configuration].
    if (last && !allowed && context.testbed.target)
      throw new NotPermitted(`This ${kind} does not offer to be embedded.`);
    if (!allowed || !isSecureUrl(place)) throw new Error(`There is no open ${kind} that offers to be embedded.`);

    const url = new URL(place);
    const stated = stringAt(last, 'ucp', 'version');
    const another = SERVED_RELEASES.find(({ version }) => version !== stated)?.version;
    url.searchParams.set(query.version, (context.assistant.heeds('frame-in-release') ? stated : another) ?? '');
    const asked = delegate.filter((name) => allowed.includes(name));
    if (asked.length > 0) url.searchParams.set(query.delegate, asked.join());
    const host = await (await context.page()).embed({
      url: url.href,
      upgrade,
      refuse: refuse && !isEarly({ version: stated }),
      until: until ?? prefix + (refuse ? 'ready' : 'start'),
      token: () => tokenFor(url, context),
    });
    hosts.set(context, host);
    return { value: host.started };
  },
);

export const embeddedPress: StepKind = stepKind(
  {
    'embedded.press': z
      .string()
      .describe('The buyer presses the button or link of the frame whose label holds this text'),
    until: z.string().optional().describe('The message of the frame to wait for; defaults to its completion'),
    pay: z
      .string()
      .optional()
      .describe('The card of shop.payment that the buyer picks; defaults to the last picked, or "approved"'),
    address: z
      .strictObject(address.shape)
      .optional()
      .describe('How the address that the buyer picks differs from shop.address'),
    confirm,
  },
  async ({ 'embedded.press': label, pay, ...press }, context) => {
    const host = hosts.get(context);
    if (!host) throw new Error('Nothing is embedded yet. Put "embedded.open" before this step.');
    const { payment } = context.testbed.shop;
    if (pay !== undefined && !payment[pay]) throw new Error(unknownWord('card', pay, Object.keys(payment)));
    return { value: await host.press({ ...press, label, card: pay === undefined ? undefined : payment[pay] }) };
  },
  () => ['orders'],
);
