import { listAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { reportsFailure } from '@seamline/protocols/webmcp/tool';
import type { Judgement } from '../core/check/judge.ts';
import { extended } from '../core/extended.ts';
import { type Statement, statements } from '../core/trace/facts.ts';
import { bodyOf } from '../core/trace/message.ts';
import { outerExchange } from '../core/trace/nesting.ts';
import type { Exchange, Trace } from '../core/trace/trace.ts';
import { auditTable } from './detail/audit-table.ts';
import type { FailOn, RunDetail } from './model/parts.ts';
import { isExpected, type ReportedExchange, type RunReport } from './model/report.ts';
import { redact } from './secrets/redact.ts';
import { isOk, untestedProblems } from './verdict/outcome.ts';

type Given = Pick<RunReport, 'name' | 'scenario' | 'seed' | 'durationMs' | 'rerun'> &
  Partial<
    Pick<
      RunReport,
      | 'faults'
      | 'injections'
      | 'expected'
      | 'problems'
      | 'steps'
      | 'untested'
      | 'probing'
      | 'transport'
      | 'attempts'
      | 'needs'
      | 'profileRefusal'
    >
  >;

export interface RunRecord extends Given {
  trace: Trace;
  judgement: Judgement;
  failOn?: readonly FailOn[];
  /** What only the viewer shows. */
  detail?: RunDetail;
}

function summaryOf(exchange: Exchange, said: Statement | undefined): string {
  if (exchange.failure) return 'no answer';
  if (exchange.kind === 'tools') return `${exchange.response?.tools.length} tools`;
  if (exchange.kind === 'tool' && reportsFailure(exchange.response?.output)) return 'refused';
  if (exchange.kind === 'message') return exchange.response?.body ? 'answered' : 'noted';
  const body = bodyOf(exchange, 'response');
  // UCP refuses under HTTP 200, which alone would read as a success.
  if (!said && isErrorEnvelope(body))
    return ['refused', stringAt(body, 'messages', 0, 'code')].filter(Boolean).join(', ');
  const products = listAt(body, 'products').length;
  if (!said) return products > 0 ? `${products} found` : String(exchange.response?.status);
  const total = said.amounts.get('total');
  const lines = [...(said.lines ?? [])].map(([id, { quantity }]) => `${quantity.value} × ${id}`);
  const amount = total && said.currency && formatMoney(total.value, said.currency.value);
  return [lines.length > 1 ? `${lines.length} lines` : lines[0], amount, said.status].filter(Boolean).join(', ');
}

function reportedExchanges(trace: Trace): ReportedExchange[] {
  const answers = new Map(statements(trace).flatMap((one) => (one.side === 'response' ? [[one.exchange, one]] : [])));
  return trace.exchanges.map((exchange) =>
    extended(exchange, {
      parent: outerExchange(trace, exchange)?.id,
      summary: summaryOf(exchange, answers.get(exchange)) + (exchange.network ? ` (${exchange.network})` : ''),
    }),
  );
}

/** One for each completed checkout, and more where a business made several orders of one. */
function ordersPlaced(trace: Trace): number {
  const completed = statements(trace).filter(({ status, side }) => status === 'completed' && side === 'response');
  const checkouts = new Set(completed.flatMap(({ checkoutId }) => checkoutId ?? []));
  const orders = new Set(
    completed.flatMap(({ exchange, orderId = [] }) => (exchange.to === 'checkout' ? orderId : [])),
  );
  return Math.max(checkouts.size, orders.size);
}

/** Decides whether a run is ok, and takes the secrets out. Nothing reaches an output but through here. */
export function runReport({ trace, judgement, failOn = [], detail, ...given }: RunRecord): RunReport {
  const { faults = [], injections = [], expected = [], steps = [] } = given;
  const { findings, checks } = judgement;
  const problems = [
    ...(given.problems ?? []),
    ...expected
      .filter((one) => !findings.some((finding) => isExpected({ expected: [one] }, finding)))
      .map(
        ({ check, culprit }) =>
          `Expected a finding of ${check}${culprit ? ` against the ${culprit}` : ''}, and there is none.`,
      ),
    ...untestedProblems({ checks, untested: given.untested }, failOn),
  ];
  const ok = isOk({ findings, expected, steps, problems, probing: given.probing }, failOn);
  const recorded = {
    exchanges: reportedExchanges(trace),
    orders: ordersPlaced(trace) || undefined,
    audit: auditTable(trace),
    decisions: [...(trace.decisions ?? [])],
    ...(detail && { detail }),
  };
  return redact({ ...given, ok, faults, injections, expected, problems, steps, checks, findings, ...recorded }, trace);
}
