// The generators of a business, through an agent that has UCP's A2A binding.
import { stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { UnknownVariable } from '../../core/variables.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Business, businessOf, needsFor } from './business.ts';
import { tryInputs } from './business-inputs.ts';
import { basketOf, STATES, tryMoves } from './business-moves.ts';

/** A generated request cannot be put into words, so the agent has to take it as data or in the config's form. */
async function behindAgent(context: StepContext): Promise<Business> {
  const business = await businessOf(context, 'a2a');
  const { release } = await context.assistant.discovery.agreement();
  const operation = 'create_checkout';
  const answer = await business.channel({
    operation,
    body: release.writeRequest({ operation, body: business.lines([1]) }),
  });
  if (!stringAt(answer.body, 'status'))
    throw new NotPermitted(
      'The agent takes no checkout as a data part. Give its own form under "messages" in the config.',
    );
  await business.close('checkout', answer);
  return {
    ...business,
    // The config's form may name the very member that an input leaves out.
    channel: (request, options) =>
      business.channel(request, options).catch((error: unknown) => {
        if (error instanceof UnknownVariable) return { status: 0, body: undefined };
        throw error;
      }),
  };
}

export const agentInputs: StepKind = stepKind(
  {
    'agent.inputs': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].hasBody && OPERATIONS[name].resource === 'checkout'))
      .describe('As ucp.inputs, through the agent'),
  },
  async (step, context) => ({
    value: { sent: await tryInputs(step['agent.inputs'], await behindAgent(context), context) },
  }),
  (step) => needsFor(step['agent.inputs'], 'a2a'),
);

export const agentMoves: StepKind = stepKind(
  {
    'agent.moves': z
      .enum(STATES.filter((state) => basketOf(state) === 'checkout'))
      .describe('As ucp.moves, through the agent'),
  },
  async (step, context) => ({ value: await tryMoves(step['agent.moves'], await behindAgent(context), context) }),
  (step) => needsFor(step['agent.moves'] === 'completed checkout' ? 'complete_checkout' : 'create_checkout', 'a2a'),
);
