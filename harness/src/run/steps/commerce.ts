import { isSuccess } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { explanationIn, isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { OPERATION_NAMES, OPERATIONS } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { MANDATE_SLIPS } from '../../assistant/buying/mandates.ts';
import { awaitOutcome } from '../../assistant/buying/outcome.ts';
import { type Errand, needsBuyer } from '../../assistant/buying/shopper.ts';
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
  type Stage,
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

function setbackOf(operation: Errand['operation'], answer: Answer, declined: boolean): string | undefined {
  const { status, body, transcript } = answer;
  const said = explanationIn(body);
  const because = said ? `: ${said}` : '.';
  if (transcript && isSuccess(status))
    return `The conversation about ${operation} led nowhere. Add to "answers" or "messages" in the config.`;
  if (!isSuccess(status)) return `${operation} was answered with HTTP ${status}${because}`;
  if (isErrorEnvelope(body) || (at(body, 'ucp') ?? at(body, 'line_items') ?? at(body, 'products')) === undefined)
    return `${operation} gave no result${because}`;
  const unpaid = operation === 'complete_checkout' && !declined && at(body, 'status') !== 'completed';
  return unpaid ? `The checkout is ${stringAt(body, 'status')}, not completed${because}` : undefined;
}

async function run(
  operation: Errand['operation'],
  step: z.output<typeof options>,
  stage: Stage,
  channel: Channel,
): Promise<StepResult> {
  const asked = stage.assistant.shop(channel, {
    ...step,
    operation,
    body: step.with,
    approves: step.confirm && step.confirm === 'approve',
  });
  if (step.stops !== undefined) return { value: await expectStop(asked, step.stops) };
  const first = await asked;
  const waits = operation === 'complete_checkout' && !Object.values(step.expect ?? {}).includes(IN_PROGRESS);
  const answer: Answer = waits ? await awaitOutcome(stage, channel, first) : first;
  // A scenario is written in the base release, unless it pins its own.
  const { release } = await stage.assistant.discovery.agreement();
  const value = stage.testbed.preference.pinned ? answer.body : release.readAnswer(answer.body);
  if (step.status === undefined) {
    const setback = setbackOf(operation, answer, step.confirm === 'decline');
    const handover = setback && needsBuyer(value) ? stringAt(value, 'continue_url') : undefined;
    return { value, setback, handover, transcript: answer.transcript, unsent: first.unsent };
  }
  if (first.status !== step.status) throw new Error(`Expected HTTP ${step.status}, and got ${first.status}.`);
  return { value };
}

function needsOf(operation: Errand['operation'], step: z.output<typeof options>): Need[] {
  const capability = operation === 'prepare_checkout' ? CAPABILITY.checkout : OPERATIONS[operation].capability;
  const needs: Need[] = [need('capability', capability), 'profile'];
  if (operation === 'get_order') needs.push(need('operation', operation));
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
  (step, stage) => run(step['agent.send'], step, stage, stage.assistant.channels.a2a),
  (step) => ['interface', 'ucp-extension', 'agent-orders', ...needsOf(step['agent.send'], step)],
);

export const checkoutCall: StepKind = stepKind(
  {
    'checkout.call': z.enum([...OPERATION_NAMES, 'prepare_checkout']).describe('Calls the business'),
    over: z.enum(DIRECT_TRANSPORTS).optional().describe("The transport; defaults to the scenario's"),
    ...options.shape,
  },
  async (step, stage) => {
    const transport = step.over ?? (await stage.assistant.transport());
    // MCP has no status of its own for a creation.
    const status = transport === 'mcp' && step.status === 201 ? 200 : step.status;
    return run(step['checkout.call'], { ...step, status }, stage, stage.assistant.channels[transport]);
  },
  (step) => [step.over ?? 'direct', ...needsOf(step['checkout.call'], step)],
);
