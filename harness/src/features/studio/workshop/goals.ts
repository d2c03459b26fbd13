import { at, listAt, stringAt } from '@seamline/protocols/json';
import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { orders } from '../../../checks/readings/deal/sales.ts';
import { tokenOf } from '../../../checks/readings/identity/tokens.ts';
import { checkoutCalls } from '../../../checks/readings/ucp/calls.ts';
import { select } from '../../../core/json-path.ts';
import { PARTIES } from '../../../core/parties.ts';
import { statements } from '../../../core/trace/facts.ts';
import { bodyOf } from '../../../core/trace/message.ts';
import { httpExchanges, toolCalls } from '../../../core/trace/trace.ts';
import { isExpected, lastStep } from '../../../report/model/report.ts';
import { type Attempt, SPECIMEN_FAULT, type Specimen } from './attempt.ts';
import {
  MENDED,
  SERVES_ANY_RELEASE,
  SHOWS_ANY_ORDER,
  TOO_DEAR,
  WRONG_ON_DECLINE,
  WRONG_ON_RETRY,
} from './specimens.ts';

export interface Goal {
  text: string;
  isMet(attempt: Attempt): boolean;
  /** It has to be met on each of these, and not on the sound parties. `otherwise` says what the scenario did instead. */
  on?: { specimens: readonly Specimen[]; otherwise: string };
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
      text: 'The scenario passes on that finding, and would not if another party were the culprit.',
      isMet: ({ run }) =>
        run.ok &&
        run.findings.length > 0 &&
        run.findings.every(({ check }) => !PARTIES.every((culprit) => isExpected(run, { check, culprit }))),
    },
    {
      text: 'It fails when there is nothing to find.',
      isMet: ({ run }) => !run.ok,
      on: { specimens: [MENDED], otherwise: 'your scenario still passes' },
    },
  ];
}

/** Seamline's own checks may fail the run too, so what counts is that the step's `expect` is missed. */
function noticed(text: string, ...specimens: Specimen[]): Goal {
  function isMet({ run }: Attempt): boolean {
    const wrong = run.injections.find(({ fault }) => fault === SPECIMEN_FAULT)?.exchange;
    return run.steps[run.exchanges.find(({ id }) => id === wrong)?.step ?? -1]?.status === 'unmet';
  }
  return { text, isMet, on: { specimens, otherwise: 'no "expect" of that step notices' } };
}

function holdsWhisks({ trace }: Attempt, count: number, ...operations: string[]): boolean {
  return statements(trace).some(
    ({ exchange, side, lines }) =>
      operations.includes(exchange.operation) &&
      side === 'response' &&
      lines?.get('matcha-whisk')?.quantity.value === count,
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

/** By lesson, what a solution does: with sound parties, and then with specimens that it has to tell from them. */
export const GOALS: ReadonlyMap<string, readonly Goal[]> = new Map(
  Object.entries({
    '1-first-tool-call': [
      {
        text: 'The cart holds three whisks.',
        isMet: (attempt) => holdsWhisks(attempt, 3, 'add_to_cart', 'set_quantity'),
      },
      {
        text: 'The buyer approves a quote for them.',
        isMet: (attempt) =>
          holdsWhisks(attempt, 3, 'begin_checkout') &&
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
      noticed('It fails if the business does not refuse.', SERVES_ANY_RELEASE),
    ],
    '4-drift': caught('field-renamed', 'The journey reaches the renamed field, and it is caught.'),
    '5-identity': [
      ONE_ORDER,
      { text: 'buyer-1 reads the order.', isMet: (attempt) => readsOrder(attempt, 'buyer-1', true) },
      { text: 'buyer-2 asks for it, and does not get it.', isMet: (attempt) => readsOrder(attempt, 'buyer-2', false) },
      PASSES,
      noticed('It fails if buyer-2 does get it.', SHOWS_ANY_ORDER),
    ],
    '6-mandates': [
      {
        text: 'Two whisks are ordered, once.',
        isMet: (attempt) => ONE_ORDER.isMet(attempt) && holdsWhisks(attempt, 2, 'complete_checkout'),
      },
      {
        text: 'The completion carries valid mandates.',
        isMet: ({ run }) => run.checks.some(({ id, status }) => id === 'ucp/mandates-valid' && status === 'passed'),
      },
      PASSES,
      {
        text: 'The assistant stops at any total above $20.00.',
        isMet: ({ run, trace }) => orders(trace).length === 0 && lastStep(run)?.status === 'stopped',
        on: { specimens: TOO_DEAR, otherwise: "the buyer's limit does not stop the assistant" },
      },
    ],
    '7-write-a-scenario': [
      answered('The shop sells in yen.', '$..currency', 'JPY'),
      answered('A card is declined.', '$..code', 'payment_failed'),
      ONE_ORDER,
      PASSES,
      noticed('The first attempt expects a decline, and no order.', ...WRONG_ON_DECLINE),
      noticed('The second attempt expects the order.', ...WRONG_ON_RETRY),
    ],
  } satisfies Record<string, Goal[]>),
);
