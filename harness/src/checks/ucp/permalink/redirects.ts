import { unescape as decodePercent } from 'node:querystring';
import { at } from '@seamline/protocols/json';
import { CONTINUE_TO, safePath } from '@seamline/protocols/ucp/permalink';
import { type Check, fail, holds, PASS, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { isSecret, permalinkVisits, type Visit } from '../../readings/business/permalinks.ts';

const PROBE = 'ucp/permalink';
const RESOLUTION = ucp('permalink > Redirect Resolution');
/** The policies under which another site learns no more than the origin. The last one that a browser knows counts. */
const DISCREET = /(^|,)\s*(no-referrer|same-origin|(strict-)?origin(-when-cross-origin)?)\s*$/i;

/** A parameter without a slash means a field only if a cart or checkout has it [permalink > Query Processing]. */
const UCP_FIELD =
  /.\/|^\/(line_items|buyer|context|signals|attribution|currency|payment|fulfillment|discounts|cart_id)$/;

/** Why a link is malformed, completing "The link …". */
function flawIn({ items, fields }: Visit, trace: Trace): string | undefined {
  const bad = items.find(({ id, quantity }) => id === undefined || quantity === undefined);
  if (bad) return `has the item ${quoted(bad.token)}, which is no plain id or ~ and base64url with a quantity`;
  const [repeated] = [...fields].find(([field, values]) => values.length > 1 && UCP_FIELD.test(field)) ?? [];
  if (repeated) return `sets ${quoted(repeated)} twice`;
  const [secret] = [...fields].find(([field, values]) => isSecret(trace, field, values)) ?? [];
  return secret && `carries a secret in ${quoted(secret)}`;
}

const wellFormed: Check = {
  id: 'ucp/permalink-well-formed',
  level: 'error',
  rule: 'A permalink writes each item as a plain id, or as ~ and base64url, with a quantity. It sets no field twice, and holds no secret. A second continue_to is a warning.',
  source: ucp('permalink > Item ID Token'),
  advice:
    'Write an id that is not plain as ~ and its base64url, never percent-encoded, and number the entries of a list. A link ends up in histories and logs.',
  judge: onEach(permalinkVisits, (visit, trace) => {
    const [flaw, link] = [flawIn(visit, trace), locate(visit.exchange, 'request')];
    if (flaw) return fail(link, `The link ${flaw}.`);
    return holds(visit.fields.get(CONTINUE_TO)?.[1] === undefined, link, 'The link sets continue_to twice.', {
      level: 'warning',
    });
  }),
  faults: [
    {
      id: 'item-id-percent-encoded',
      summary: "The assistant percent-encodes an item's id in a permalink.",
      culprit: 'assistant',
      scenario: `conformance/${PROBE}`,
      skips: ['encode-item-ids'],
    },
  ],
};

const redirects: Check = {
  id: 'ucp/permalink-redirects',
  level: 'error',
  rule: 'A permalink gets 303 with a Location, Cache-Control: no-store, and a referrer policy that keeps its path from other sites. A malformed one may get a 4xx, and any other answer but a permanent redirect warns.',
  source: RESOLUTION,
  advice: 'Send the buyer on with 303 even if an item is sold out, and add Referrer-Policy: no-referrer.',
  judge: onEach(permalinkVisits, (visit, trace) => {
    const { exchange, answer, location, fields, url } = visit;
    const { status = 0, headers = {} } = exchange.response ?? {};
    // A refusal may come in the error envelope, which has no id.
    if (at(answer.value, 'ucp') && (status < 400 || at(answer.value, 'id')))
      return fail(answer, 'A permalink was answered with a UCP resource. Expected 303.');
    const odd =
      flawIn(visit, trace) ||
      fields.get(CONTINUE_TO)?.some((one, index) => index > 0 || !safePath(one)) ||
      url.href.length > 2048;
    // A gate, or a shield against robots, may stand before the shop.
    if ([401, 403, 429, 502, 503, 504].includes(status) || (odd && status >= 400 && status < 500)) return undefined;
    if (status !== 303 || !location) {
      const message = `A permalink was answered with HTTP ${status}${location ? '' : ' and no Location'}. Expected 303.`;
      // To redirect after an error, or for a malformed link, is only a SHOULD.
      const lenient = status >= 400 || (odd && status !== 301 && status !== 308);
      return fail(answer, message, { cause: 'status', level: lenient ? 'warning' : 'error' });
    }
    const [cache, policy] = [headers['cache-control'], headers['referrer-policy']];
    return [
      holds(
        /(?<![\w-])no-store(?![\w-])/i.test(cache ?? ''),
        answer,
        `Cache-Control is ${quoted(cache)}. Expected no-store.`,
        {
          cause: 'cache',
        },
      ),
      holds(
        DISCREET.test(policy ?? ''),
        answer,
        `Referrer-Policy is ${quoted(policy)}. Expected one such as no-referrer.`,
        { cause: 'referrer' },
      ),
    ];
  }),
  faults: [
    faultIn(PROBE, 'permalink-moved-permanently', 'The business resolves a permalink with 301.', {
      on: { status: 303 },
      response: [{ status: 301 }],
    }),
  ],
};

/** Where the business sends a buyer who has asked for no place. */
const defaults = view((trace: Trace): Set<string> => {
  const unasked = permalinkVisits(trace).filter(({ fields }) => !fields.has(CONTINUE_TO));
  return new Set(unasked.flatMap(({ location }) => (location ? location.host + location.pathname : [])));
});

const USUAL_PAGE = /^(.{1,2}|bag|basket|cart|checkout|home|index|shop|store)$/;
const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function follows({ url }: Visit, location: URL, value: string): boolean {
  // By itself, https:host names a host. Against an HTTPS origin it is a path.
  const naive = URL.parse(value) ?? URL.parse(value, url.origin);
  // Without its dot segments, /.//host is the name of another host.
  if (naive?.pathname.startsWith(`//${location.host}`)) return true;
  if (safePath(value)) return false;
  if (naive?.origin !== url.origin && naive?.host === location.host && naive.pathname === location.pathname)
    return true;
  // To mend the value, as by dropping its host or what follows a line break, is to follow it too.
  const path = naive?.pathname ?? '';
  const [given, reached] = [
    wordsOf(`${value} ${path} ${decodePercent(path)}`),
    wordsOf(decodePercent(location.pathname)),
  ];
  return reached.every((word) => given.includes(word)) && reached.some((word) => !USUAL_PAGE.test(word));
}

function* echoes({ fields, answer }: Visit, location: URL, trace: Trace): Iterable<Verdict> {
  const passed = [
    // A parameter may hold the whole link, as the place to return to after signing in.
    ...[...location.searchParams.values()].flatMap((one) => [one, decodePercent(one), one.replaceAll(' ', '+')]),
    decodePercent(location.pathname + location.search + location.hash),
  ];
  for (const [field, values] of fields) {
    const secret = isSecret(trace, field, values);
    const echoed = values.some(
      (value) => passed.some((one) => one === value || (value.length > 7 && one.includes(value))) && value,
    );
    if (echoed && (secret || field.startsWith('/buyer/')))
      yield fail(answer, `Location repeats the link's ${quoted(field)}.`, {
        cause: 'echo',
        level: secret ? 'error' : 'warning',
      });
  }
}

const destinationSafe: Check = {
  id: 'ucp/permalink-destination-safe',
  level: 'error',
  rule: "A permalink's redirect neither follows nor mends an unsafe continue_to, copies no raw one, and repeats no secret of the link. A buyer's details there are a warning.",
  source: ucp('permalink > Destination Preference'),
  advice:
    'Take only a path with one leading slash, resolve it against your origin, and pass on only parameters that you know.',
  judge: onEach(permalinkVisits, (visit, trace) => {
    const { location, fields, answer, exchange } = visit;
    if (!location) return undefined;
    const asked = defaults(trace).has(location.host + location.pathname) ? [] : (fields.get(CONTINUE_TO) ?? []);
    const followed = asked.find((value) => follows(visit, location, value));
    if (followed !== undefined)
      return fail(answer, `The business followed continue_to=${quoted(followed)}. Expected its default destination.`, {
        cause: 'followed',
      });
    const raw =
      fields.has(CONTINUE_TO) &&
      /\p{Cc}|^[^?#]*\/(\.|%2[eE]){1,2}([/?#]|$)/u.test(exchange.response?.headers.location ?? '');
    return raw
      ? fail(answer, 'Location holds the raw value of continue_to.', { cause: 'raw' })
      : [PASS, ...echoes(visit, location, trace)];
  }),
  faults: [
    faultIn(PROBE, 'open-redirect', 'The business sends the buyer to any site that continue_to names.', {
      on: { status: 303, deliberate: true, nth: 1 },
      response: [{ header: 'location', to: '//elsewhere.invalid/page' }],
    }),
  ],
};

export const REDIRECT_CHECKS: readonly Check[] = [wellFormed, redirects, destinationSafe];
