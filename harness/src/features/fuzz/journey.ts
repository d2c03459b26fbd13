import { BASE_RELEASE, SERVED_RELEASES } from '@seamline/protocols/ucp/releases/index';
import fc, { type Arbitrary } from 'fast-check';
import type { NetworkEvent } from '../../core/trace/trace.ts';
import { type Delivery, type Line, OPTIONS, RATES, TAXES } from './price-model.ts';
import type { JourneyScope, Via } from './scope.ts';

/** One thing that the buyer wants. `line` counts round the basket, so a move fits whatever came before it. */
export type Move = { via: Via } & (
  | { kind: 'read' | 'compare' | 'cancel' }
  | { kind: 'quantity'; line: number; quantity: number }
  | ({ kind: 'add' } & Line)
  | { kind: 'remove'; line: number }
  | { kind: 'codes'; codes: string[] }
  | { kind: 'name' | 'search'; text: string }
  | ({ kind: 'deliver'; text: string } & Delivery)
  | { kind: 'pay'; card: string }
);

/** A network fault, aimed at the request of a step or at the one that the agent makes for it. */
export interface NetworkFault {
  event: NetworkEvent;
  step: number;
  behindAgent: boolean;
  times: number;
}

/** What happens on the page, once the cart is filled. */
export interface Visit {
  quantity?: number;
  code?: string;
  exit: 'lines' | 'cart' | 'order';
  delivery: Delivery & { text: string };
}

/** One request of the generated probes, after so many moves. */
export interface Oddity {
  kind: 'create' | 'update' | 'complete' | 'parameters' | 'unknown-task' | 'envelope' | 'race' | 'close';
  after: number;
  pick: number;
  via: Via;
}

export interface Journey {
  networkFaults: NetworkFault[];
  moves: Move[];
  basket: Line[];
  codes: string[];
  start: 'checkout' | 'cart';
  via: Via;
  visit?: Visit;
  currency: string;
  assistant: { ap2?: boolean; release?: string };
  oddities: Oddity[];
}

const AWKWARD = ['Ann', "O'Brien", 'Zoë', '山田', 'مريم', '🫖', '<b>"&', 'a\\b', '%00', 'null', '1e3', ' x ', 'a\nb'];
const QUICK_EVENTS: NetworkEvent[] = ['reset', 'lost-answer', 'duplicate'];
/** These make a client wait, which only our own clock can skip. */
const SLOW_EVENTS: NetworkEvent[] = ['delay', 'http-429', 'http-503'];

/** A scenario would read `${` as a variable. */
const text = fc
  .oneof({ withCrossShrink: true }, fc.constantFrom(...AWKWARD), fc.string({ unit: 'grapheme', maxLength: 12 }))
  .filter((one) => one.trim() !== '' && !one.includes('${'));

/** Mostly the usual value, to which a failure also shrinks if it can. */
function mostly<Value>(usual: Arbitrary<Value>, rare: Arbitrary<Value>, weight = 3): Arbitrary<Value> {
  return fc.oneof({ withCrossShrink: true }, { arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
}

const one = <const Value>(value: Value): Arbitrary<Value> => fc.constant(value);

function oddities({ vias, gaps, agentAlone }: JourneyScope): Arbitrary<Oddity[]> {
  const ofAgent = ['parameters', 'unknown-task', 'envelope'] as const;
  const kinds: Oddity['kind'][] = agentAlone
    ? [...ofAgent, ...(gaps.messages ? [] : (['parameters', 'race', 'close'] as const))]
    : ['update', 'update', 'create', ...(gaps.payment ? [] : (['complete'] as const)), ...(gaps.a2a ? [] : ofAgent)];
  const oddity = fc.record({
    kind: fc.constantFrom(...kinds),
    after: fc.nat(8),
    pick: fc.noBias(fc.nat(399)),
    via: fc.constantFrom(...vias),
  });
  return fc.array(oddity, agentAlone ? { minLength: 1, maxLength: 8 } : { maxLength: 2 });
}

/** The journeys that can be played in this scope. Other people's shops get modest quantities, and their own address. */
export function journeys(scope: JourneyScope): Arbitrary<Journey> {
  const { ours, browser, items, codes: known, vias, gaps } = scope;
  const via = fc.constantFrom(...vias);
  const few = fc.integer({ min: 1, max: 5 });
  const quantity = ours ? mostly(few, fc.integer({ min: 1, max: browser ? 30 : 999 }), 5) : few;
  const item = mostly(fc.constantFrom(...items.slice(0, 9)), fc.constantFrom(...items));
  const line = fc.nat(3);
  const codes =
    known.length > 0
      ? fc.array(mostly(fc.constantFrom(...known), text, 7), { maxLength: 3 })
      : fc.constant<string[]>([]);
  const delivery = { text, country: fc.constantFrom(...Object.keys(TAXES)), option: fc.constantFrom(...OPTIONS) };
  const card = ours ? mostly(one('approved'), fc.constantFrom('declined', 'challenged'), 2) : one('approved');

  const weighted: [number, Arbitrary<Move>][] = [
    [2, fc.record({ kind: one('read'), via })],
    [5, fc.record({ kind: one('quantity'), via, line, quantity })],
    [2, fc.record({ kind: one('add'), via, item, quantity })],
    [2, fc.record({ kind: one('remove'), via, line })],
    [gaps.discounts ? 0 : 4, fc.record({ kind: one('codes'), via, codes })],
    [1, fc.record({ kind: one('name'), via, text })],
    [gaps.search ? 0 : 1, fc.record({ kind: one('search'), via, text })],
    [4, fc.record({ kind: one('deliver'), via, ...delivery })],
    [1, fc.record({ kind: one('compare'), via })],
    [gaps.payment ? 0 : 3, fc.record({ kind: one('pay'), via, card })],
    [1, fc.record({ kind: one('cancel'), via })],
  ];
  const networkFault = fc.record({
    event: fc.constantFrom(...QUICK_EVENTS, ...(ours ? SLOW_EVENTS : [])),
    step: fc.nat(11),
    behindAgent: ours ? fc.boolean() : one(false),
    times: fc.integer({ min: 1, max: 2 }),
  });
  const visit = fc.record({
    quantity: ours ? fc.option(quantity, { nil: undefined, freq: 2 }) : one(undefined),
    code: ours ? fc.constantFrom(undefined, 'WELCOME10', 'TEATIME') : one(undefined),
    exit: ours ? fc.constantFrom('lines', 'cart', 'order') : one('lines'),
    delivery: fc.record(delivery),
  });
  const otherReleases = SERVED_RELEASES.filter((release) => release !== BASE_RELEASE);
  const assistants = fc.constantFrom({ ap2: true }, ...otherReleases.map(({ version }) => ({ release: version })));

  // A record shrinks in the order of its members, and what saves most comes first.
  return fc.record({
    networkFaults: mostly(fc.constant([]), fc.array(networkFault, { minLength: 1, maxLength: 2 }), 2),
    moves: fc.array(fc.oneof(...weighted.map(([weight, arbitrary]) => ({ weight, arbitrary }))), { maxLength: 8 }),
    basket: fc.uniqueArray(fc.record({ item, quantity }), { minLength: 1, maxLength: 3, selector: (it) => it.item }),
    codes: mostly(fc.constant([]), codes, 2),
    start: gaps.carts ? one('checkout') : mostly<Journey['start']>(one('checkout'), one('cart')),
    via,
    visit: browser ? visit : one(undefined),
    currency: ours ? fc.constantFrom(...Object.keys(RATES)) : one('USD'),
    assistant: ours ? mostly<Journey['assistant']>(one({}), assistants) : one({}),
    oddities: oddities(scope),
  });
}
