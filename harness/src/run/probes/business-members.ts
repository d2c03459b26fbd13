import { at, objectAt, parseJson, sortedJson, stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Outcome, searchBreaches, together } from './breach-search.ts';
import { type Breach, breached, breachesOf, smallestOf } from './breaches.ts';
import { businessOf, needsFor } from './business.ts';
import { bodiesFor, modelOf } from './business-inputs.ts';

/** A business may ignore these hints [overview > Signals, Attribution; checkout > Context], and so need not read them. */
const HINTS: readonly unknown[] = ['context', 'signals', 'risk_signals', 'attribution'];

/** A business that takes an invalid completion has placed an order. */
const MOST_ORDERS = 5;

/** Breaks each constraint of an operation's schema that `ucp.inputs` leaves alone. */
async function tryMembers(operation: Operation, budget: number, context: StepContext): Promise<void> {
  const business = await businessOf(context);
  const { open, close, ask, channel } = business;
  const { tap, shop } = context.testbed;
  const basket = OPERATIONS[operation].resource === 'cart' ? 'cart' : 'checkout';
  const [creates, completes] = [operation.startsWith('create_'), operation === 'complete_checkout'];
  async function opened(): Promise<{ id?: string; currency?: string }> {
    if (OPERATIONS[operation].resource === 'catalog') return {};
    const { id, body } = await open(basket);
    if (completes) await ask({ operation: 'prepare_checkout', id });
    return { id: creates ? undefined : id, currency: stringAt(body, 'currency') };
  }

  let subject = await opened();
  // Only with a card that would pay does a refused completion show that the breach was noticed.
  const card = completes ? shop.payment.approved : { ...shop.payment.approved, credential: undefined };
  const { schema, example } = await modelOf(operation, business, context, subject, {
    payment: { instruments: [card] },
  });
  const valid = completes ? example : smallestOf(schema, example);
  const tried = new Set((await bodiesFor(operation, business, context, subject)).map(({ body }) => sortedJson(body)));
  // The spec says both that a cart's update has an id and that it has none.
  const spared = operation === 'update_cart' ? [...HINTS, 'id'] : HINTS;
  const all = breachesOf(schema, example, valid).filter(
    (one) => !spared.includes(one.path[0]) && !tried.has(sortedJson(breached(valid, [one]))),
  );

  let [orders, usedUp] = [0, false];
  async function send(sent: readonly Breach[]): Promise<Outcome> {
    tap.cases.current = undefined;
    if (usedUp) [subject, usedUp] = [await opened(), false];
    tap.cases.current = sent.map((one) => all.indexOf(one) + 1).sort((a, b) => a - b);
    const answer = await channel({ operation, id: subject.id, body: breached(valid, sent) }, { deliberate: true });
    const text = stringAt(tap.exchanges.findLast((one) => one.operation === operation)?.response, 'body') ?? '';
    const served = ['id', 'products', 'product'].some((member) => member in objectAt(answer.body));
    if (creates) await close(basket, answer);
    if (!served) return { refusal: parseJson(text) ?? text };
    if (!completes) return 'taken';
    if (!/^(complete|requires_escalation|canceled)/.test(String(at(answer.body, 'status'))))
      return { refusal: at(answer.body, 'messages') };
    await awaitOutcome(context, channel, answer);
    usedUp = true;
    return ++orders === MOST_ORDERS ? 'stop' : 'taken';
  }

  tap.cases.count = all.length;
  const chosen = all.filter((_, place) => tap.cases.only?.includes(place + 1));
  if (!tap.cases.only) await searchBreaches(all, budget, send);
  else if (chosen.length > 0) await send(together(chosen));
}

export const ucpMembers: StepKind = stepKind(
  {
    'ucp.members': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].hasBody))
      .describe(
        "Breaks each further constraint of an operation's schema, many at once where refusals name the members",
      ),
    most: z
      .int()
      .min(1)
      .default(24)
      .describe('The most requests to send. Half as many go where refusals name one member or none'),
  },
  async (step, context) => ({ value: await tryMembers(step['ucp.members'], step.most, context) }),
  (step) => needsFor(step['ucp.members']),
);
