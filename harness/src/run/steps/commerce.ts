import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { explanationIn, isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { MANDATE_SLIPS } from '../../assistant/buying/mandates.ts';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type CheckoutRequest, needsBuyer } from '../../assistant/buying/shopper.ts';
import { type Answer, type Channel, SIGNATURE_FLAWS } from '../../assistant/channels/channel.ts';
import { DIRECT_TRANSPORTS } from '../../core/config/format.ts';
import { expectStop } from '../../core/stop.ts';
import { type Need, need } from '../../discovery/need.ts';
import {
  COMMON_KEYS,
  confirm,
  deliberate,
  headers,
  input,
  type StepContext,
  type StepKind,
  type StepResult,
  status,
  stepKind,
} from './step.ts';

const options = z.object({
  id: z.string().optional().describe('The checkout, cart or order; defaults to the last one'),
  with: input.optional().describe('The body of the request'),
  pay: z.string().optional().describe('The card of shop.payment to complete with; defaults to "approved"'),
  confirm,
  mandate: z.enum(MANDATE_SLIPS).optional().describe('What to get wrong about the AP2 mandates of a completion'),
  stops: z.string().optional().describe('The assistant has to refuse to go on, for a reason with this text in it'),
  headers,
  signature: z.enum(SIGNATURE_FLAWS).optional().describe('Signs the request to the business wrongly, or not at all'),
  status,
  deliberate,
  expect: COMMON_KEYS.shape.expect,
});

function problemWith(operation: CheckoutRequest['operation'], answer: Answer, declined: boolean): string | undefined {
  const { status, body, transcript, failure, reason } = answer;
  const said = explanationIn(body) ?? reason;
  const because = said ? `: ${said}` : '.';
  if (failure) return `The agent's task for ${operation} failed: ${failure}`;
  if (transcript && isSuccess(status))
    return `The conversation about ${operation} led nowhere. Add to "answers" or "messages" in the config.`;
  if (!isSuccess(status)) return `${operation} was answered with HTTP ${status}${because}`;
  if (isErrorEnvelope(body) || (at(body, 'ucp') ?? at(body, 'line_items') ?? at(body, 'products')) === undefined)
    return `${operation} gave no result${because}`;
  const unpaid = operation === 'complete_checkout' && !declined && at(body, 'status') !== 'completed';
  return unpaid ? `The checkout is ${stringAt(body, 'status')}, not completed${because}` : undefined;
}

async function run(
  operation: CheckoutRequest['operation'],
  step: z.output<typeof options>,
  context: StepContext,
  channel: Channel,
): Promise<StepResult> {
  const asked = context.assistant.shop(channel, {
    ...step,
    operation,
    body: step.with,
    approves: step.confirm && step.confirm === 'approve',
  });
  if (step.stops !== undefined) return { value: await expectStop(asked, step.stops) };
  const first = await asked;
  const waits = operation === 'complete_checkout' && !Object.values(step.expect ?? {}).includes(IN_PROGRESS);
  const answer: Answer = waits ? await awaitOutcome(context, channel, first) : first;
  // A scenario is written in the base release, unless it pins its own.
  const { release } = await context.assistant.discovery.agreement();
  const value = context.testbed.preference.pinned ? answer.body : release.readAnswer(answer.body);
  if (step.status === undefined) {
    const problem = problemWith(operation, answer, step.confirm === 'decline');
    const handover = problem && needsBuyer(value) ? stringAt(value, 'continue_url') : undefined;
    // A checkout that an earlier step has completed leaves nothing untried.
    const unsent = first.unsent && problem !== undefined;
    return { value, problem, handover, transcript: answer.transcript, unsent };
  }
  if (first.status !== step.status) throw new Error(`Expected HTTP ${step.status}, and got ${first.status}.`);
  return { value };
}

function needsOf(operation: CheckoutRequest['operation'], step: z.output<typeof options>): Need[] {
  const capability = operation === 'prepare_checkout' ? CAPABILITY.checkout : OPERATIONS[operation].capability;
  const needs: Need[] = [need('capability', capability), 'profile'];
  if (operation !== 'prepare_checkout') needs.push(need('operation', operation));
  if (step.with?.discounts) needs.push(need('capability', CAPABILITY.discount));
  if (operation !== 'complete_checkout') return needs;
  return [...needs, 'orders', ...(step.with?.payment ? [] : [need('shop', `payment.${step.pay ?? 'approved'}`)])];
}

const CHECKOUT_OPERATIONS = OPERATION_NAMES.filter((name) => OPERATIONS[name].resource === 'checkout');

export const agentSend: StepKind = stepKind(
  {
    'agent.send': z
      .enum([...CHECKOUT_OPERATIONS, 'prepare_checkout'])
      .describe('Sends a checkout operation to the agent over A2A'),
    ...options.shape,
  },
  (step, context) => run(step['agent.send'], step, context, context.assistant.channels.a2a),
  (step) => ['interface', 'ucp-extension', 'agent-orders', ...needsOf(step['agent.send'], step)],
);

export const checkoutCall: StepKind = stepKind(
  {
    'checkout.call': z.enum([...OPERATION_NAMES, 'prepare_checkout']).describe('Calls the business'),
    over: z.enum(DIRECT_TRANSPORTS).optional().describe("The transport; defaults to the scenario's"),
    ...options.shape,
  },
  async (step, context) => {
    const transport = step.over ?? (await context.assistant.transport());
    // MCP has no status of its own for a creation.
    const status = transport === 'mcp' && step.status === 201 ? 200 : step.status;
    return run(step['checkout.call'], { ...step, status }, context, context.assistant.channels[transport]);
  },
  (step) => [step.over ?? 'direct', ...needsOf(step['checkout.call'], step)],
);
