import { at, type JsonObject, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { isOperation, OPERATIONS } from '@seamline/protocols/ucp/operations';
import { pathOf, referencesIn } from './variables.ts';

/** The words of `needs:` that stand alone. docs/scenarios.md says what each means. */
export const NEED_WORDS = [
  ...['page', 'agent', 'checkout', 'identity'],
  ...['rest', 'mcp', 'a2a', 'embedded', 'https', 'vendor-extension'],
  ...['streaming', 'pushNotifications', 'extendedAgentCard', 'JSONRPC', 'HTTP+JSON', 'ucp-extension'],
  ...['orders', 'message', 'clock', 'profile', 'callback', 'loopback', 'mock'],
];

/** A word, a key of the shop, a tool, a hook, a gated scope, a release, or the reverse-domain name of a capability. */
export function isNeed(word: string): boolean {
  return (
    NEED_WORDS.includes(word) ||
    /^(shop\.\w|(tool|hook|gate):.|release:\d|[a-z][a-z0-9]*(\.[a-z][a-z0-9_]*){2,}$)/.test(word)
  );
}

function operationNeeds(operation: unknown, step: JsonObject): string[] {
  const capability = isOperation(operation) ? OPERATIONS[operation].capability : CAPABILITY.checkout;
  const card = at(step, 'with', 'payment') ? [] : [`shop.payment.${stringAt(step, 'pay') ?? 'approved'}`];
  return [
    capability,
    ...(operation === 'get_order' ? ['operation:get_order'] : []),
    'profile',
    ...(at(step, 'with', 'discounts') ? [CAPABILITY.discount] : []),
    ...(operation === 'complete_checkout' ? ['orders', ...card] : []),
  ];
}

const signsIn = (buyer: unknown): string => `shop.buyers.${String(buyer)}.password`;

/** What a kind of step needs beyond its party, from the value of its key and the step as written. */
const BY_KIND: Record<string, (value: unknown, step: JsonObject) => string[]> = {
  discover: (document) => [document === 'profile' ? 'checkout' : 'agent'],
  'page.call': (name) => [`tool:${String(name)}`],
  'checkout.call': (operation, step) => [stringAt(step, 'over') ?? 'direct', ...operationNeeds(operation, step)],
  'agent.send': (operation, step) => ['JSONRPC', 'ucp-extension', 'agent-orders', ...operationNeeds(operation, step)],
  'http.send': (_, { to, url }) =>
    to === 'agent' ? ['agent', ...(url ? [] : ['JSONRPC'])] : ['checkout', ...(url ? [] : ['rest', 'profile'])],
  'assistant.presents': () => ['callback'],
  'keys.rotate': (party) => [party === 'assistant' ? 'callback' : 'mock'],
  'assistant.received': () => ['callback'],
  'identity.link': (buyer, step) => [
    ['deliberate', 'browser', 'scopes'].some((key) => step[key]) ? signsIn(buyer) : `shop.buyers.${String(buyer)}`,
  ],
  'identity.refresh': (buyer) => [signsIn(buyer)],
  'identity.unlink': (buyer) => [signsIn(buyer)],
  'page.sign_in': (buyer) => [signsIn(buyer)],
  'embedded.press': () => ['orders'],
  'identity.call': () => ['shop.gated'],
  'merchant.order': (action) => [`hook:${String(action)}`],
  'merchant.store': (event) => (event === 'age' ? ['hook:ageKey'] : ['hook:storeDown', 'hook:storeUp']),
  'tls.offer': () => ['checkout', 'rest', 'https'],
  'clock.advance': () => ['clock'],
};

const BY_PREFIX: Record<string, string[]> = {
  page: ['page'],
  agent: ['agent'],
  a2a: ['agent'],
  checkout: ['checkout'],
  ucp: ['checkout'],
  mcp: ['checkout', 'mcp'],
  merchant: ['checkout'],
  embedded: ['checkout', 'embedded', 'frame'],
  identity: ['checkout'],
};

/** What a step shows by itself to need. */
export function needsOf(key: string, step: JsonObject): string[] {
  const shopKeys = referencesIn(step)
    .map(({ reference }) => pathOf(reference))
    .filter(([name, member]) => name === 'shop' && member)
    .map((path) => path.slice(0, path[1] === 'payment' ? 3 : 2).join('.'));
  if (typeof step.as === 'string' && step.as !== 'guest') shopKeys.push(`shop.buyers.${step.as}`);
  return [...(BY_PREFIX[key.split('.')[0] ?? ''] ?? []), ...(BY_KIND[key]?.(step[key], step) ?? []), ...shopKeys];
}
