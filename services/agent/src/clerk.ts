import type { Message } from '@seamline/protocols/a2a/messages';
import { isSuccess } from '@seamline/protocols/http';
import { at, type JsonObject, listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { requestIn } from '@seamline/protocols/ucp/a2a-binding';
import { type BusinessClient, businessClient, type UcpAnswer } from '@seamline/protocols/ucp/client';
import { outcomeAfter, PATIENCE_MS } from '@seamline/protocols/ucp/in-progress';
import { OPERATIONS, type UcpRequest } from '@seamline/protocols/ucp/operations';
import { BASE_RELEASE } from '@seamline/protocols/ucp/releases/index';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type Caller, digest } from './caller.ts';
import type { AgentOptions } from './options.ts';
import { type Wish, wishIn } from './phrases.ts';
import { type Reply, replyTo, say, UNREACHABLE } from './replies.ts';

/** The agent's own platform profile, which stands in for that of a client that knows nothing of UCP. */
export const PLATFORM_PROFILE_PATH = '/profile.json';

const HELP = say(
  'Say "do you sell mugs?", "add two mugs", "remove the mugs", "show my checkout" or "cancel". Or activate the UCP ' +
    'extension, send UCP-Agent, and put {"action": "create_checkout", "checkout": {…}} in a data part.',
);
const NO_CHECKOUT = say('There is no checkout yet. Create one first.');

/** What a message asks the agent to do. */
export interface Errand {
  /** Work on a checkout takes a task. A question does not. */
  takesTask: boolean;
  /** `checkoutId` is the checkout that the conversation is about. */
  run(checkoutId: string | undefined): Promise<Reply>;
}

type Call = (request: UcpRequest) => Promise<UcpAnswer>;
type Work = (call: Call, checkoutId: string | undefined) => Promise<UcpAnswer | Reply>;

function relay(request: UcpRequest): Work {
  return async (call, known) => {
    if (request.operation === 'create_checkout') return call(request);
    const id = request.id ?? known;
    return id ? call({ ...request, id }) : NO_CHECKOUT;
  };
}

/** Changes the lines of the open checkout, or starts a new one. */
function changeLines(change: (lines: unknown[]) => unknown[]): Work {
  return async (call, id) => {
    const current = id === undefined ? undefined : await call({ operation: 'get_checkout', id });
    if (current && !isSuccess(current.status)) return current;
    const open = /^(incomplete|requires_escalation|ready_for_complete)$/.test(stringAt(current?.body, 'status') ?? '');
    const body: JsonObject = open ? unchangedUpdate(current?.body) : {};
    const lines = change(listAt(body, 'line_items'));
    if (lines.length === 0) return open ? call({ operation: 'cancel_checkout', id }) : NO_CHECKOUT;
    return call({ operation: open ? 'update_checkout' : 'create_checkout', id, body: { ...body, line_items: lines } });
  };
}

function add(id: unknown, quantity: unknown): Work {
  return changeLines((lines) => [...lines, { item: { id }, quantity }]);
}

function offer(variant: unknown): string {
  const price = formatMoney(numberAt(variant, 'price', 'amount') ?? 0, stringAt(variant, 'price', 'currency') ?? 'XXX');
  return `${at(variant, 'title')} at ${price}`;
}

function granting(wish: Wish): Work {
  if (!('query' in wish)) return relay({ operation: wish.wants === 'show' ? 'get_checkout' : 'cancel_checkout' });
  return async (call, checkoutId) => {
    const found = await call({ operation: 'search_catalog', body: { query: wish.query } });
    if (!isSuccess(found.status)) return found;
    const variants = listAt(found.body, 'products').flatMap((product) => listAt(product, 'variants'));
    if (wish.wants === 'remove') {
      const ids = variants.map((variant) => at(variant, 'id'));
      return changeLines((lines) => lines.filter((line) => !ids.includes(at(line, 'item', 'id'))))(call, checkoutId);
    }
    const inStock = variants.filter((variant) => at(variant, 'availability', 'available') !== false);
    if (inStock.length === 0) return say(`The shop has nothing in stock for "${wish.query}".`);
    if (wish.wants !== 'add') return say(`The shop has ${inStock.map(offer).join('; ')}.`);
    // A search also finds what merely mentions the words, so a title that has them goes first.
    const stem = wish.query.replace(/s$/, '');
    const best = inStock.find((variant) => stringAt(variant, 'title')?.toLowerCase().includes(stem)) ?? inStock[0];
    return add(at(best, 'id'), wish.quantity)(call, checkoutId);
  };
}

function structuredWork(message: Message): Work | undefined {
  const request = requestIn(message);
  if (request) return relay(request);
  // The one structured request, besides completion, that the binding gives as an example.
  const data = message.parts.find((part) => at(part.data, 'action') === 'add_to_checkout')?.data;
  return data === undefined ? undefined : add(at(data, 'product_id'), at(data, 'quantity') ?? 1);
}

/** `messageId` is the binding's idempotency key, and REST wants a UUID. */
function idempotencyKey(caller: Caller, messageId: string): string {
  return digest(caller.id, messageId).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

/** A task goes on working while the business decides on a completion, since its client has nothing to add. */
async function decided(answer: UcpAnswer, call: Call, wait: AgentOptions['wait']): Promise<UcpAnswer> {
  const id = stringAt(answer.body, 'id');
  // An error is about the request, such as an update that came too late, and no later answer would show it.
  if (id === undefined || listAt(answer.body, 'messages').some((one) => at(one, 'type') === 'error')) return answer;
  return outcomeAfter(answer, {
    statusOf: ({ body }) => at(body, 'status'),
    async read() {
      // A read that fails says nothing of the completion.
      const latest = await call({ operation: 'get_checkout', id }).catch(() => answer);
      return isSuccess(latest.status) && at(latest.body, 'id') === id ? latest : answer;
    },
    wait,
    longestMs: PATIENCE_MS,
  });
}

export type Clerk = (message: Message, caller: Caller) => Errand;

/** Turns messages into calls on the business. It keeps no state. */
export function createClerk({ url, businessProfileUrl, transport, binding, apiKey, wait }: AgentOptions): Clerk {
  const clients = new Map<Release, BusinessClient>();

  return (message, caller) => {
    const { platform, authorization, release: preferred = BASE_RELEASE } = caller;
    const ucpActive = caller.release !== undefined;
    // A business may have an endpoint for each release.
    const business =
      clients.get(preferred) ?? businessClient(businessProfileUrl, transport, { preference: { preferred }, binding });
    clients.set(preferred, business);
    const structured = ucpActive && platform ? structuredWork(message) : undefined;
    const wish = wishIn(message.parts.flatMap((part) => part.text ?? []).join(' '));
    const work = structured ?? (wish && granting(wish));
    if (!work) return { takesTask: false, run: async () => HELP };

    const call: Call = (request) =>
      business.call(request, platform ?? url + PLATFORM_PROFILE_PATH, {
        ...(OPERATIONS[request.operation].writes && { 'idempotency-key': idempotencyKey(caller, message.messageId) }),
        ...(apiKey && { 'x-api-key': apiKey }),
        ...(authorization && { authorization }),
      });
    return {
      takesTask: structured !== undefined || wish?.wants !== 'search',
      async run(checkoutId) {
        const outcome = await work(call, checkoutId).catch(() => UNREACHABLE);
        return 'parts' in outcome ? outcome : replyTo(await decided(outcome, call, wait), ucpActive);
      },
    };
  };
}
