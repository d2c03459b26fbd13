import { at, listAt, stringAt } from '@seamline/protocols/json';
import { explanationIn, isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import { schemaIn } from '@seamline/protocols/ucp/model/schemas';
import { saying } from '../../../core/check/attempt.ts';
import { bodyOf, type Located } from '../../../core/trace/message.ts';
import { arrived, type Trace, view } from '../../../core/trace/trace.ts';
import { rpcAnswerOf } from '../ucp/mcp.ts';
import { type QueryCall, queryCalls } from '../ucp/queries.ts';
import { messagesOf, parts } from './parts.ts';

/** A search or lookup of locations that the business has looked at. */
export interface LocationCall extends Omit<QueryCall, 'release'> {
  capability: string;
  release: string;
  isLookup: boolean;
  /** Where the request breaks its schema, if it does. */
  flaw?: readonly PropertyKey[];
  /** The outcome, unless it is a refusal. */
  result?: Located;
  locations: Located[];
}

/** These send a caller on, or stop it for who it is or because the business is busy. */
const UNREAD: readonly unknown[] = [undefined, 307, 308, 401, 403, 407, 424, 429, 502, 503, 504];

/** A business may also refuse with an error in the place of any location. */
function isRefusal(outcome: Located): boolean {
  return (
    isErrorEnvelope(outcome.value) ||
    (listAt(outcome.value, 'locations').length === 0 && messagesOf(outcome, 'error').length > 0)
  );
}

export const locationCalls = view((trace: Trace): LocationCall[] =>
  queryCalls(trace).flatMap((call) => {
    const { exchange, query, release, request, outcome } = call;
    const capability = Object.keys(release.queries).find((name) => release.queries[name] === query) ?? '';
    if (query.argument !== 'location' || !arrived(exchange) || UNREAD.includes(exchange.response?.status)) return [];
    const result = outcome && isRefusal(outcome) ? undefined : outcome;
    return {
      ...call,
      capability,
      release: release.version,
      isLookup: query.operation === 'lookup_locations',
      flaw: schemaIn(release, query.request).safeParse(request.value).error?.issues[0]?.path,
      result,
      locations: result ? parts(result, 'locations') : [],
    };
  }),
);

/** Each location with all the members that any answer has shown of it, by its id. */
export const knownLocations = view((trace: Trace): Map<unknown, object> => {
  const known = new Map<unknown, object>();
  for (const { value } of locationCalls(trace).flatMap(({ locations }) => locations))
    known.set(at(value, 'id'), { ...known.get(at(value, 'id')), ...Object(value) });
  return known;
});

/** Whether a call was refused for its platform's profile, version, capabilities or signature. */
export function isTurnedAway(call: LocationCall): boolean {
  return !call.result && /profile|(?<![a-z])version|capabilit|signature/.test(refusalOf(call).code);
}

/** The code and the words of a refusal. */
export function refusalOf({ exchange, outcome }: LocationCall): { code: string; told: string } {
  const rpc = rpcAnswerOf(exchange).value;
  const body = outcome?.value ?? at(rpc, 'error', 'data') ?? bodyOf(exchange, 'response');
  const messages = listAt(body, 'messages');
  const error = messages.find((one) => at(one, 'type') === 'error') ?? messages[0];
  const code = stringAt(body, 'code') ?? stringAt(error, 'code') ?? '';
  return { code, told: `HTTP ${exchange.response?.status}${saying(explanationIn(body) ?? explanationIn(rpc))}` };
}
