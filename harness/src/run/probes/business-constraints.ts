import { isObject, stringAt } from '@seamline/protocols/json';
import { breachesOf } from '@seamline/protocols/ucp/constraints';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { requestConstraintsIn } from '@seamline/protocols/ucp/scopes';
import * as z from 'zod';
import { selection } from '../../core/json-path.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { replaced } from './breaches.ts';
import { type Basket, businessOf, needsFor } from './business.ts';
import { casesOf } from './cases.ts';

const MOST_REQUESTS = 20;

/** Sends the update that changes nothing, with one rule of the answer's constraints broken each time. */
async function tryConstraints(basket: Basket, context: StepContext): Promise<number> {
  const { open, close, channel } = await businessOf(context);
  const { release } = await context.assistant.discovery.agreement();
  const { id, body: shown } = await open(basket);
  const operation = `update_${basket}` as const;
  const sound: unknown = JSON.parse(
    JSON.stringify(release.writeRequest({ operation, id, body: unchangedUpdate(shown) })),
  );
  const bodies = requestConstraintsIn(shown)
    .flatMap(({ query, expression }) =>
      (selection(query, sound) ?? []).flatMap(({ value, path }) =>
        isObject(value) ? breachesOf(expression, value).map((breach) => replaced(sound, path, breach)) : [],
      ),
    )
    .slice(0, MOST_REQUESTS);
  for (const body of casesOf(bodies, context)) {
    const answer = await channel({ operation, id, body }, { deliberate: true });
    // Only an answer with the resource states the constraints for the next request.
    if (!stringAt(answer.body, 'id')) await channel({ operation: `get_${basket}`, id });
  }
  await close(basket, { body: shown });
  return bodies.length;
}

export const ucpConstraints: StepKind = stepKind(
  {
    'ucp.constraints': z
      .enum(['checkout', 'cart'])
      .describe('Opens one, and sends updates that each break one of its request constraints. The result is {sent}'),
  },
  async (step, context) => ({ value: { sent: await tryConstraints(step['ucp.constraints'], context) } }),
  (step) => needsFor(`create_${step['ucp.constraints']}`),
);
