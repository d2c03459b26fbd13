import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { DIRECT_TRANSPORTS } from '../../core/config/format.ts';
import { type StepKind, stepKind } from '../steps/step.ts';
import { businessOf, needsFor } from './business.ts';
import { bodiesFor } from './business-inputs.ts';
import { pick, picked } from './pick.ts';

export const ucpForbidden: StepKind = stepKind(
  {
    'ucp.forbidden': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].hasBody))
      .describe('Sends those requests of ucp.inputs that the schema forbids, to a checkout or cart as it stands'),
    id: z.string().optional().describe('The checkout or cart'),
    over: z.enum([...DIRECT_TRANSPORTS, 'a2a']).optional(),
    pick,
  },
  async ({ 'ucp.forbidden': operation, id, over, pick: place }, context) => {
    const business = await businessOf(context, over);
    const all = await bodiesFor(operation, business, context, { id });
    const bodies = picked(
      all.filter(({ forbidden }) => forbidden),
      place,
    );
    for (const { body } of bodies) await business.channel({ operation, id, body }, { deliberate: true });
    return { value: { sent: bodies.length } };
  },
  (step) => needsFor(step['ucp.forbidden'], step.over),
);
