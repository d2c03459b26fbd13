import { randomUUID } from 'node:crypto';
import { stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { MADE_UP_CREDENTIAL } from '../../checks/readings/business/credentials.ts';
import { CREDENTIAL_HEADER } from '../../core/check/credentials.ts';
import { need } from '../../discovery/need.ts';
import type { ProfileVariant } from '../../testbed/platform/profile-variant.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { present } from '../steps/presents.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Basket, needsFor } from './business.ts';
import { draftingOf } from './business-draft.ts';

type Caller = 'platform' | 'buyer';

/** Gives the way to act as the first caller of a kind, or as the second. */
async function twoCallers(kind: Caller, context: StepContext): Promise<(place: 1 | 2) => void> {
  const { profile, accounts } = context.assistant;
  if (kind === 'buyer')
    return (place) => {
      accounts.acting = `buyer-${place}`;
    };
  const first = profile.url;
  const { dare, lines } = await draftingOf(context);
  // A refusal shows nothing unless the second platform is served at all. Some businesses take no profile with services.
  async function isServed(variant: ProfileVariant): Promise<boolean> {
    await present({ keys: 'other-platform', ...variant }, context);
    return stringAt(await dare('create_checkout', undefined, lines([1])), 'id') !== undefined;
  }
  if (!(await isServed({})) && !(await isServed({ services: false })))
    throw new NotPermitted(
      'The business opens no checkout for a second platform, so nothing shows that it keeps two apart.',
    );
  const second = profile.url;
  return (place) => {
    profile.url = place === 1 ? first : second;
  };
}

/** The second caller tries each operation on the first one's cart, checkout and order, and repeats the requests that made them. */
async function tryStranger(kind: Caller, context: StepContext): Promise<void> {
  const { ask, open, lines, offers, dare, pay, mayOrder } = await draftingOf(context);
  const { release } = await context.assistant.discovery.agreement();
  await open('checkout');
  const become = await twoCallers(kind, context);
  const has = (operation: keyof typeof OPERATIONS): boolean =>
    offers(OPERATIONS[operation].capability) && release.operations.includes(operation);

  async function intrude(basket: Basket): Promise<string | undefined> {
    const create = {
      operation: `create_${basket}`,
      body: lines([1]),
      headers: { 'idempotency-key': randomUUID() },
    } as const;
    become(1);
    const id = stringAt((await ask(create)).body, 'id');
    if (id === undefined) throw new Error(`${create.operation} gave no ${basket}.`);
    if (basket === 'checkout') await ask({ operation: 'prepare_checkout', id });
    become(2);
    await ask({ ...create, deliberate: true });
    if (basket === 'cart') await dare('create_checkout', undefined, { cart_id: id, ...lines([1]) });
    for (const operation of OPERATION_NAMES) {
      const { resource, path } = OPERATIONS[operation];
      if (resource !== basket || !path.includes(':id') || (operation === 'complete_checkout' && !mayOrder)) continue;
      const update = operation.startsWith('update_') && { ...(basket === 'cart' && { id }), ...lines([2]) };
      await dare(operation, id, update || undefined);
    }
    become(1);
    await dare(`get_${basket}`, id);
    return id;
  }

  if (has('create_cart')) await intrude('cart');
  await intrude('checkout');
  // Whether the business minds who is calling decides how much a leak weighs.
  if (kind === 'platform') await ask({ operation: 'get_checkout', signature: 'forged', deliberate: true });
  if (!mayOrder || !has('get_order')) return;
  await ask({ operation: 'create_checkout', body: lines([1]) });
  const id = stringAt(await pay((await ask({ operation: 'prepare_checkout' })).body), 'order', 'id');
  if (id === undefined) return;
  await ask({ operation: 'get_order', id });
  become(2);
  await dare('get_order', id);
  become(1);
}

export const ucpStranger: StepKind = stepKind(
  {
    'ucp.stranger': z
      .enum(['platform', 'buyer'])
      .describe("A second one asks for the first one's cart, checkout and order, by id and by idempotency key"),
  },
  async (step, context) => ({ value: await tryStranger(step['ucp.stranger'], context) }),
  (step) => [
    ...needsFor('create_checkout'),
    step['ucp.stranger'] === 'platform' ? 'callback' : need('token', 'buyer-2'),
  ],
);

/** Asks with a made-up value for each credential of the config, and then with none. */
async function tryCredentials(context: StepContext): Promise<void> {
  const { ask, open, lines } = await draftingOf(context);
  const { target, urls, tap } = context.testbed;
  const configured = target ? Object.entries(target.config.headers[urls.checkout] ?? {}) : [['x-api-key', '']];
  const madeUp = configured
    .filter(([name = '']) => CREDENTIAL_HEADER.test(name.toLowerCase()))
    .map(([name, value = '']) => [name, (/^\w+ /.exec(value)?.[0] ?? '') + MADE_UP_CREDENTIAL]);
  await open('checkout');
  const request = { operation: 'create_checkout', body: lines([1]), signature: 'none', deliberate: true } as const;
  await ask({ ...request, headers: Object.fromEntries(madeUp) });
  tap.anonymous = true;
  await ask(request);
}

export const ucpCredentials: StepKind = stepKind(
  {
    'ucp.credentials': z.literal('made-up').describe('Opens a checkout with made-up values for the configured headers'),
  },
  async (_step, context) => ({ value: await tryCredentials(context) }),
  () => [...needsFor('create_checkout'), 'credential'],
);
