import { at, listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { orders } from '../../../checks/readings/deal/sales.ts';
import { tokenOf } from '../../../checks/readings/identity/tokens.ts';
import { checkoutCalls } from '../../../checks/readings/ucp/calls.ts';
import { select } from '../../../core/json-path.ts';
import { statements } from '../../../core/trace/facts.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { httpExchanges, type Trace, toolCalls } from '../../../core/trace/trace.ts';
import type { RunReport } from '../../../report/model/report.ts';
import type { Scenario } from '../../../run/scenario/load.ts';

/** What came of a learner's scenario. */
export interface Attempt {
  scenario: Scenario;
  trace: Trace;
  run: RunReport;
}

export interface Goal<Evidence = Attempt> {
  text: string;
  isMet(evidence: Evidence): boolean;
}

const PASSES: Goal = { text: 'The scenario passes.', isMet: ({ run }) => run.ok };
const ONE_ORDER: Goal = { text: 'Exactly one order is placed.', isMet: ({ trace }) => orders(trace).length === 1 };

function answered(text: string, query: string, value: unknown): Goal {
  const holdsValue = (body: unknown): boolean => select(query, body).some((match) => match.value === value);
  return { text, isMet: ({ trace }) => trace.exchanges.some((one) => holdsValue(bodyOf(one, 'response'))) };
}

function caught(fault: string, text: string): Goal[] {
  return [
    { text, isMet: ({ run }) => run.injections.some((one) => one.fault === fault) && run.findings.length > 0 },
    {
      text: 'The scenario names the check that fails, and the culprit.',
      isMet: ({ run }) => run.ok && run.expected.length > 0 && run.expected.every(({ culprit }) => culprit),
    },
  ];
}

function holdsThreeWhisks({ trace }: Attempt, operation: string): boolean {
  return statements(trace).some(
    ({ exchange, side, lines }) =>
      exchange.operation === operation && side === 'response' && lines?.get('matcha-whisk')?.quantity.value === 3,
  );
}

function readsOrder({ trace }: Attempt, buyer: string, gets: boolean): boolean {
  const [placed] = orders(trace);
  return httpExchanges(trace).some(
    (exchange) =>
      exchange.operation === 'get_order' &&
      exchange.request.url.endsWith(`/${placed?.orderId}`) &&
      tokenOf(trace, exchange)?.holder === buyer &&
      listAt(bodyOf(exchange, 'response'), 'line_items').length > 0 === gets,
  );
}

/** By lesson, what the traffic of a solution shows. */
export const GOALS: ReadonlyMap<string, readonly Goal[]> = new Map(
  Object.entries({
    '1-first-tool-call': [
      { text: 'The cart holds three whisks.', isMet: (attempt) => holdsThreeWhisks(attempt, 'add_to_cart') },
      {
        text: 'The buyer approves a quote for them.',
        isMet: (attempt) =>
          holdsThreeWhisks(attempt, 'begin_checkout') &&
          toolCalls(attempt.trace).some(({ request }) => request.confirm === 'approve'),
      },
      PASSES,
    ],
    '2-signed-cards': caught('card-foreign-jku', "The card's signature names keys on another origin, and is caught."),
    '3-negotiation': [
      {
        text: 'A checkout is created without the discount capability.',
        isMet: ({ trace }) =>
          checkoutCalls(trace).some(
            ({ resource: { value } }) =>
              stringAt(value, 'id') && at(value, 'ucp', 'capabilities', CAPABILITY.discount) === undefined,
          ),
      },
      answered('The business refuses a release that it does not speak.', '$..code', 'version_unsupported'),
      PASSES,
    ],
    '4-drift': caught('field-renamed', 'The journey reaches the renamed field, and it is caught.'),
    '5-identity': [
      ONE_ORDER,
      { text: 'buyer-1 reads the order.', isMet: (attempt) => readsOrder(attempt, 'buyer-1', true) },
      { text: 'buyer-2 asks for it, and does not get it.', isMet: (attempt) => readsOrder(attempt, 'buyer-2', false) },
      PASSES,
    ],
    '6-mandates': [
      {
        text: 'The buyer sets a limit of $20.00 at most.',
        isMet: ({ trace }) =>
          trace.decisions?.some(({ limits }) => limits?.most && limits.most.amount <= 2000) ?? false,
      },
      {
        text: 'The completion carries valid mandates.',
        isMet: ({ run }) => run.checks.some(({ id, status }) => id === 'ucp/mandates-valid' && status === 'passed'),
      },
      ONE_ORDER,
      PASSES,
    ],
    '7-write-a-scenario': [
      answered('The shop sells in yen.', '$..currency', 'JPY'),
      answered('A card is declined.', '$..code', 'payment_failed'),
      ONE_ORDER,
      {
        text: 'Two steps or more state what they expect.',
        isMet: ({ scenario }) => scenario.steps.filter(({ written }) => select('$.expect.*', written)[0]).length >= 2,
      },
      PASSES,
    ],
  } satisfies Record<string, Goal[]>),
);
