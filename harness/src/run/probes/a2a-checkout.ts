// The generators of a business, through an agent that has UCP's A2A binding.
import { stringAt } from '@seamline/protocols/json';
import { OPERATION_NAMES, OPERATIONS, type Operation } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { UnknownVariable } from '../../core/variables.ts';
import { loses } from '../../testbed/target/message-form.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import { type StepContext, type StepKind, stepKind } from '../steps/step.ts';
import { type Business, businessOf, needsFor } from './business.ts';
import { tryInputs } from './business-inputs.ts';
import { basketOf, STATES, tryMoves } from './business-moves.ts';

const NOT_SENT = { status: 0, body: undefined };

/** A generated request cannot be put into words, so the agent has to take it as data or in the config's form. */
async function behindAgent(context: StepContext, subject?: Operation): Promise<Business> {
  const forms = context.testbed.target?.config.messages ?? {};
  // An agent with a form of its own for a new checkout would find no changes in our form of an update.
  if (subject !== 'create_checkout' && forms.create_checkout && !forms.update_checkout)
    throw new NotPermitted('Give the agent\'s form of update_checkout too, under "messages" in the config.');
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
    async channel(request, options) {
      if (options?.deliberate && loses(forms[request.operation], request.body)) return NOT_SENT;
      return business.channel(request, options).catch((error: unknown) => {
        // The config's form may name the very member that an input leaves out.
        if (error instanceof UnknownVariable) return NOT_SENT;
        throw error;
      });
    },
  };
}

export const agentInputs: StepKind = stepKind(
  {
    'agent.inputs': z
      .enum(OPERATION_NAMES.filter((name) => OPERATIONS[name].hasBody && OPERATIONS[name].resource === 'checkout'))
      .describe('As ucp.inputs, through the agent'),
  },
  async (step, context) => ({
    value: { sent: await tryInputs(step['agent.inputs'], await behindAgent(context, step['agent.inputs']), context) },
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
