import { OPERATION_NAMES } from '@seamline/protocols/ucp/operations';
import * as z from 'zod';
import { ucpCallOf } from '../checks/readings/ucp/calls.ts';
import { UsageError } from '../core/errors.ts';
import { PARTIES } from '../core/parties.ts';
import { nearest, unknownWord } from '../core/spelling.ts';
import { bodyOf } from '../core/trace/message.ts';
import type { Exchange } from '../core/trace/trace.ts';
import { columns, indent, printable } from '../report/text/terminal.ts';
import { flawedOperator, matches } from '../run/scenario/expectations.ts';
import { parseArgument } from './options.ts';
import type { Call, CallFilter } from './types.ts';

const MOST_LISTED = 20;

const FILTER = z
  .strictObject({
    from: z.enum(PARTIES),
    to: z.enum(PARTIES),
    id: z.string(),
    with: z.unknown(),
    headers: z.record(z.string().toLowerCase(), z.unknown()),
    status: z.int(),
  } satisfies Record<keyof CallFilter, z.ZodType>)
  .partial();
const COUNTED = FILTER.extend({ times: z.int().min(0).optional() });

function callOf(exchange: Exchange): Call {
  const { operation, from, to, network } = exchange;
  const http = exchange.kind === 'http' ? exchange : undefined;
  const ucp = http && ucpCallOf(http);
  return {
    ...{ operation, from, to, network, id: ucp?.id },
    headers: http?.request.headers ?? {},
    body: ucp ? ucp.request?.value : bodyOf(exchange, 'request'),
    status: http?.response?.status,
    answer: (ucp?.outcome ?? ucp?.error)?.value ?? bodyOf(exchange, 'response'),
  };
}

/** Unless a party is named, those of the client: what our parties say to each other for it would count twice. */
function between(exchanges: readonly Exchange[], { from, to }: CallFilter): Call[] {
  return exchanges
    .filter((one) => one.kind !== 'tools' && one.network !== 'duplicate')
    .filter((one) =>
      from || to
        ? one.from === (from ?? one.from) && one.to === (to ?? one.to)
        : [one.from, one.to].includes('assistant'),
    )
    .map(callOf);
}

/** How a call misses a filter. A header's value is left out, since the one that was expected may be a secret. */
function differences(call: Call, filter: CallFilter): string[] {
  const headers = Object.entries(filter.headers ?? {}).filter(
    ([name, value]) => !matches({ [name]: value }, call.headers),
  );
  return [
    ...(filter.id === undefined || filter.id === call.id ? [] : [`it is about ${call.id ?? 'no id'}`]),
    ...(filter.status === undefined || filter.status === call.status ? [] : ['its status differs']),
    ...headers.map(([name]) => `its header ${name} ${name in call.headers ? 'differs' : 'is missing'}`),
    ...(filter.with === undefined || matches(filter.with, call.body)
      ? []
      : [`its body is ${JSON.stringify(call.body) ?? 'empty'}`]),
  ];
}

/** A misspelt name or operator matches no call, and `times: 0` would pass for that reason alone. */
function refuseSlips(exchanges: readonly Exchange[], operation: string | undefined, filter: CallFilter): void {
  const flaw = flawedOperator([filter.with, filter.headers]);
  if (flaw) throw new UsageError(flaw.message);
  const tools = exchanges.flatMap((one) => (one.kind === 'tools' ? (one.response?.tools ?? []) : []));
  const known = [
    ...new Set([...OPERATION_NAMES, ...exchanges.map((one) => one.operation), ...tools.map(({ name }) => name)]),
  ];
  if (operation !== undefined && !known.includes(operation) && nearest(operation, known))
    throw new UsageError(unknownWord('operation', operation, known));
}

export function callsIn(exchanges: readonly Exchange[], operation?: string, given: CallFilter = {}): Call[] {
  const filter = parseArgument(FILTER, given, 'filter');
  refuseSlips(exchanges, operation, filter);
  return between(exchanges, filter).filter(
    (call) => call.operation === (operation ?? call.operation) && differences(call, filter).length === 0,
  );
}

/** Says that there were not as many such calls as expected, and lists the calls that there were. */
export function missedCall(
  exchanges: readonly Exchange[],
  operation: string,
  given: CallFilter = {},
): string | undefined {
  const { times, ...filter } = parseArgument(COUNTED, given, 'filter');
  const { length } = callsIn(exchanges, parseArgument(z.string(), operation, 'operation'), filter);
  if (times === undefined ? length > 0 : length === times) return undefined;

  const made = between(exchanges, filter);
  const rows = made.slice(-MOST_LISTED).map((call) => {
    const notes = call.operation === operation ? differences(call, filter).join(', ') || 'matches' : '';
    const outcome = [call.status, call.network].filter(Boolean).join(', ');
    return [`${call.from} → ${call.to}`, call.operation, outcome, notes].map(printable);
  });
  const count = times === undefined ? 'a call' : `${times} ${times === 1 ? 'call' : 'calls'}`;
  const body = filter.with === undefined ? '' : ` with ${JSON.stringify(filter.with)}`;
  const listed =
    made.length > MOST_LISTED ? `The last ${MOST_LISTED} of ${made.length} calls:` : 'The calls that were made:';
  const heading = `Expected ${count} of ${operation}${body}, and ${length} matched.`;
  return [`${heading} ${made.length > 0 ? listed : 'No call was made.'}`, ...indent(columns(rows))].join('\n');
}
