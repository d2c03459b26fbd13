import { at, objectAt, stringAt } from '@seamline/protocols/json';
import { profileUrlIn } from '@seamline/protocols/ucp/agent-header';
import { STANDARD_FILTERS, STANDARD_TARGETS } from '@seamline/protocols/ucp/locations';
import { ARGUMENTS_PATH } from '@seamline/protocols/ucp/mcp';
import { capabilitiesIn, negotiate, parentsOf } from '@seamline/protocols/ucp/negotiate';
import { type Check, fail, holds, type Level, PASS, quoted, ucp } from '../../../core/check/check.ts';
import { bodyOf, locate } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { UNSIGNED } from '../../faults/stock-edits.ts';
import { onEach } from '../../on-each.ts';
import { isTurnedAway, type LocationCall, locationCalls, refusalOf } from '../../readings/business/locations.ts';
import { businessProfileAt, documentAt } from '../../readings/http/documents.ts';
import { otherCalls } from '../../readings/ucp/every-call.ts';
import { isMcp, rpcAnswerOf } from '../../readings/ucp/mcp.ts';
import { dotted } from '../../schemas/conforms.ts';

const PROBE = 'ucp/locations';
/** These say that nothing matches. A target or a cursor that the business does not know may be refused. */
const NEVER_DUE = /(?<!(address|code|region|country|target|cursor)_)not_found|no_(result|match|location|store)/i;
/** These say that the operation is missing or has crashed. */
const UNDUE_STATUSES: readonly unknown[] = [404, 405, 500, 501, -32601, -32603];

function platformNamedIn({ exchange }: LocationCall): string | undefined {
  if (!isMcp(exchange)) return profileUrlIn(exchange.request.headers['ucp-agent']);
  return stringAt(bodyOf(exchange, 'request'), ...ARGUMENTS_PATH, 'meta', 'ucp-agent', 'profile');
}

/** Why a request has to be refused, completing "a request …". */
function objectionTo(call: LocationCall, trace: Trace): { words: string; level?: Level } | undefined {
  const { flaw, request, exchange, capability, release } = call;
  if (flaw) return { words: `whose ${dotted(flaw) || 'body'} breaks the schema` };
  const business = businessProfileAt(trace, exchange.end, release)?.value;
  const platform = documentAt(trace, platformNamedIn(call) ?? '', exchange.end);
  const shared = business && platform ? negotiate(business, platform) : undefined;
  if (shared && !shared.has(capability)) return { words: `although ${capability} was not negotiated` };
  if (business && !(capability in capabilitiesIn(business))) return { words: `although ${capability} is not offered` };
  const offered = Object.entries(capabilitiesIn(business ?? call.outcome?.value));
  const extensions = offered.filter(
    ([name, entries]) =>
      (shared?.has(name) ?? true) &&
      (business ? parentsOf(at(entries, 0)).includes(capability) : !name.startsWith('dev.ucp.')),
  );
  if (extensions.length > 0 && !exchange.deliberate) return undefined;
  const beyond = (member: string, standard: readonly string[]): string | undefined =>
    Object.keys(objectAt(request.value, member)).find((name) => !standard.includes(name));
  const [target, filter] = [beyond('serves', STANDARD_TARGETS), beyond('filters', STANDARD_FILTERS)];
  if (target) return { words: `for the target ${quoted(target)}, whose extension was not negotiated` };
  // A business may have filters of its own that no profile declares.
  const level = exchange.deliberate ? 'error' : 'warning';
  return filter
    ? { words: `with the filter ${quoted(filter)}, which nothing in its profile defines`, level }
    : undefined;
}

const unanswerableRefused: Check = {
  id: 'ucp/unanswerable-location-request-refused',
  level: 'error',
  rule: 'A request for locations is refused if it breaks its schema, if its capability or target was not negotiated, or if it has a filter that the business lacks. Unless a probe made that filter up, this only warns.',
  source: ucp('location/search > Rejection and Empty Results'),
  advice: 'Answer 400 and name the member. To skip a criterion sends the buyer to a store that does not meet it.',
  judge: onEach(locationCalls, (call, trace) => {
    const { exchange, result, locations, query } = call;
    const objection = objectionTo(call, trace);
    if (!objection) return undefined;
    const { words, level } = objection;
    const refused = result ? locations.length === 0 && level === 'warning' : exchange.response?.status !== 500;
    const message = `${query.operation} ${result ? 'served' : 'crashed on'} a request ${words}. Expected a refusal.`;
    return holds(refused, result ?? locate(exchange, 'response'), message, {
      level,
      whole: true,
      cause: words.split(' ', 3).join(),
    });
  }),
  faults: [
    faultIn(PROBE, 'unknown-filter-ignored', 'The business skips a filter that it does not know.', {
      on: { deliberate: true },
      request: [{ remove: '$.filters' }],
    }),
  ],
};

const served: Check = {
  id: 'ucp/location-request-served',
  level: 'error',
  rule: 'A sound search or lookup of locations gets a result, also if nothing matches, an id is unknown or there are too many. A radius, a target or a filter may be refused as unsupported.',
  source: ucp('location > Empty Search'),
  advice: 'Answer 200 with the locations that there are, or an empty list.',
  judge: onEach(locationCalls, (call, trace) => {
    const { exchange, result, request, query, isLookup } = call;
    if (exchange.deliberate || objectionTo(call, trace) || !platformNamedIn(call)) return undefined;
    if (result) return PASS;
    const optional =
      ['distance', 'serves', 'filters'].some((one) => Object.keys(objectAt(request.value, one)).length > 0) ||
      at(request.value, 'pagination', 'cursor');
    const { code, told } = refusalOf(call);
    const rpcCode = at(rpcAnswerOf(exchange).value, 'error', 'code');
    const undue =
      NEVER_DUE.test(code) ||
      // A search may have too large a radius, but a lookup never has too many ids.
      (isLookup && (code === 'request_too_large' || exchange.response?.status === 413)) ||
      [exchange.response?.status, rpcCode].some((one) => UNDUE_STATUSES.includes(one));
    if (isTurnedAway(call) || (optional && !undue)) return undefined;
    return fail(locate(exchange, 'response'), `A valid ${query.operation} got an error, with ${told}.`);
  }),
  faults: [
    faultIn(PROBE, 'no-store-is-404', 'The business answers 404 if no store matches.', {
      on: { answerHas: '$[?length(@) == 0]' },
      answer: { status: 404, body: { code: 'not_found', content: 'No store matches.' } },
    }),
  ],
};

const namesPlatform: Check = {
  id: 'ucp/location-request-names-platform',
  level: 'error',
  rule: "A request for locations names the platform's profile, in UCP-Agent or over MCP in meta.",
  source: ucp('location/mcp > Request Metadata'),
  advice: 'Name your profile in UCP-Agent, as with every other operation. The business negotiates by it.',
  judge: onEach(otherCalls, ({ exchange, operation, profileUrl }) =>
    holds(profileUrl, locate(exchange, 'request'), `The ${operation} request names no profile.`),
  ),
  faults: [
    {
      ...faultIn(PROBE, 'stores-asked-anonymously', 'The assistant asks for stores without naming its profile.', {
        on: { has: '$.filters.items' },
        request: [{ header: 'ucp-agent' }, ...UNSIGNED],
      }),
      culprit: 'assistant',
    },
  ],
};

export const REQUEST_CHECKS: readonly Check[] = [namesPlatform, unanswerableRefused, served];
