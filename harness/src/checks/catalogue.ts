import { UsageError } from '../errors.ts';
import type { Fault } from '../faults/fault.ts';
import { LURES } from '../faults/lures.ts';
import { aimedNetworkFault, NETWORK_FAULTS } from '../faults/network.ts';
import { unknownWord } from '../spelling.ts';
import { grouped } from '../trace/lookup.ts';
import type { Trace } from '../trace/trace.ts';
import { A2A_CHECKS } from './a2a/index.ts';
import { a2aAttempts } from './a2a/served.ts';
import { ASSISTANT_CHECKS } from './assistant/index.ts';
import type { Attempt } from './attempt.ts';
import type { Check } from './check.ts';
import { HANDOFF_CHECKS } from './handoff/index.ts';
import { ucpAttempts } from './ucp/attempts.ts';
import { BUSINESS_CHECKS } from './ucp/business.ts';
import { UCP_CHECKS } from './ucp/index.ts';
import { pageAttempts } from './webmcp/attempts.ts';
import { WEBMCP_CHECKS } from './webmcp/index.ts';

/** The order matters where one message fails several checks: the earliest is the root finding. */
export const CHECKS: readonly Check[] = [
  ...WEBMCP_CHECKS,
  ...A2A_CHECKS,
  ...UCP_CHECKS,
  ...ASSISTANT_CHECKS,
  ...HANDOFF_CHECKS,
  ...BUSINESS_CHECKS,
];

/** Each fault with the check that it proves. */
export const FAULTS: readonly (Fault & { check: string })[] = CHECKS.flatMap(({ id, faults }) =>
  faults.map((fault) => ({ ...fault, check: id })),
);

export function faultNamed(id: string): Fault {
  if (id.includes(':')) return aimedNetworkFault(id);
  const known = [...FAULTS, ...NETWORK_FAULTS, ...LURES];
  const fault = known.find((one) => one.id === id);
  if (fault) return fault;
  const ids = known.map((one) => one.id);
  throw new UsageError(unknownWord('fault', id, ids));
}

/** What became of the requests in a trace. Alike attempts are given once. */
export function attemptsIn(trace: Trace): Attempt[] {
  const all = [...pageAttempts(trace), ...a2aAttempts(trace), ...ucpAttempts(trace)];
  return [...grouped(all, ({ party, operation, outcome }) => `${party} ${operation} ${outcome}`).values()].flatMap(
    ([first]) => first ?? [],
  );
}
