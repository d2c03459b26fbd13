import { asRequested, isSecureUrl, isSuccess } from '@seamline/protocols/http';
import { at, objectAt } from '@seamline/protocols/json';
import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { tokenizerOperation } from '@seamline/protocols/ucp/tokenization';
import { isBuiltIn } from '@seamline/protocols/ucp/vendor';
import { type Check, fail, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { bodyOf, inside, type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { AUGUST, EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { parts, textAt, texts } from '../../readings/business/parts.ts';
import { allEntriesOf, entriesOf, profiles } from '../../readings/business/profiles.ts';
import { isOwnChoice, isUnscripted } from '../../readings/deal/turns.ts';
import { documentAt } from '../../readings/http/documents.ts';
import { everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { webhooks } from '../../readings/ucp/webhooks.ts';

function endpointsOf(profile: Located): Located[] {
  const holders = entriesOf(profile, 'services').flatMap((service) => [
    service,
    // In 2026-01-11 each transport is a member of the service.
    ...['rest', 'mcp', 'a2a'].flatMap((transport) => parts(service, transport)),
  ]);
  return holders.flatMap((holder) => parts(holder, 'endpoint')).filter(({ value }) => typeof value === 'string');
}

function staysPut(exchange: HttpExchange, name: string): Verdict | undefined {
  const { response } = exchange;
  const moved = response && response.status >= 300 && response.status < 400 && response.status !== 304;
  const message = `${name}'s URL redirects to ${quoted(response?.headers.location)}.`;
  return response && holds(!moved, locate(exchange, 'response'), message);
}

function isCacheable(exchange: HttpExchange, name: string): Verdict {
  const header = exchange.response?.headers['cache-control'];
  const has = (directive: string): RegExpExecArray | null =>
    new RegExp(`(?:^|,)\\s*${directive}\\s*(?:$|[,=])`, 'i').exec(header ?? '');
  const lasts = Number(has('max-age="?(\\d+)"?')?.[1]) >= 60;
  return holds(
    has('public') && lasts && !has('(?:private|no-store|no-cache)'),
    locate(exchange, 'response'),
    header === undefined ? `${name} has no Cache-Control.` : `${name} has Cache-Control ${quoted(header)}.`,
    { expected: 'public, max-age=60 or more', actual: quoted(header) },
  );
}

const notRedirected: Check = {
  id: 'ucp/profile-not-redirected',
  level: 'error',
  rule: "The business's profile is served at its own URL, without a redirect.",
  source: ucp('overview > Hosting'),
  advice:
    'Serve the profile at this very URL, on every host that you name, with or without www. A platform may not follow the redirect.',
  judge: onEach(
    (trace) =>
      httpExchanges(trace)
        .filter(({ operation }) => operation === 'profile')
        .map((exchange) => ({ exchange, release: UCP_VERSION })),
    ({ exchange }) => staysPut(exchange, 'The profile'),
  ),
  faults: [
    faultIn('ucp/discovery', 'profile-redirected', 'The business redirects requests for its profile.', {
      on: { operation: 'profile' },
      answer: { status: 301, headers: { location: '/.well-known/ucp/' } },
    }),
  ],
};

const cacheable: Check = {
  id: 'ucp/profile-cacheable',
  level: 'error',
  rule: "The business's profile may be kept in a shared cache for a minute or more.",
  source: ucp('overview > Hosting'),
  advice: 'Send Cache-Control: public, max-age=300, and none of private, no-store and no-cache.',
  judge: onEach(profiles, ({ exchange }) => isCacheable(exchange, 'The profile')),
  faults: [
    faultIn('ucp/discovery', 'profile-uncacheable', 'The business forbids caching its profile.', {
      on: { operation: 'profile' },
      response: [{ header: 'cache-control', to: 'public, max-age=300, no-cache' }],
    }),
  ],
};

const declaredOverHttps = onEachSince(EVERY_RELEASE, profiles, (profile) => {
  const { url: own } = profile.exchange.request;
  // A saved profile does not show where it was served.
  const served = own.startsWith('file:') ? [] : [{ ...profile, value: own }];
  const listed = inside(profile, 'ucp', 'supported_versions');
  const older = profile.release >= AUGUST ? Object.keys(objectAt(listed.value)).map((key) => inside(listed, key)) : [];
  return [...served, ...endpointsOf(profile), ...older].map((url) =>
    holds(isSecureUrl(textAt(url.value)), url, `${quoted(url.value)} is not an HTTPS URL.`),
  );
});

/** A scenario sends to whatever URL it is given, so only a party's own choice counts. */
function* sentInTheClear(trace: Trace): Iterable<Verdict> {
  const clear = new Set(
    httpExchanges(trace).filter((one) => isUnscripted(trace, one) && !isSecureUrl(one.request.url)),
  );
  if (clear.size === 0) return;
  const current = [
    ...everyCall(trace).filter((call) => releaseOfCall(trace, call).version >= AUGUST),
    ...webhooks(trace).filter(({ value }) => (releaseOf(value)?.version ?? '') >= AUGUST),
  ].map(({ exchange }) => exchange);
  // The earlier releases bind a token with checkout_id.
  const cards = [...clear].filter(
    (one) => tokenizerOperation(one.request) && !at(bodyOf(one, 'request'), 'binding', 'checkout_id'),
  );
  const grounds = profiles(trace).flatMap(endpointsOf);
  for (const exchange of [...current.filter((one) => clear.has(one)), ...cards]) {
    const { origin } = new URL(exchange.request.url);
    yield fail(locate(exchange, 'request'), `${exchange.operation} was sent to ${origin}, which is not HTTPS.`, {
      grounds: grounds.filter(({ value }) => textAt(value).startsWith(origin)),
    });
  }
}

const overHttps: Check = {
  id: 'ucp/served-over-https',
  level: 'error',
  rule: 'The profile and every endpoint in it are HTTPS. From 2026-08-25, so is every call, webhook and request to a tokenizer. Plain HTTP passes on loopback.',
  source: ucp('overview > Endpoint Resolution'),
  advice: 'Behind a proxy that ends TLS, build URLs from the public origin and not from the request.',
  judge: (trace) => [...declaredOverHttps(trace), ...sentInTheClear(trace)],
  faults: [
    faultIn('ucp/discovery', 'endpoint-over-http', "The business's profile lists an endpoint on plain HTTP.", {
      on: { operation: 'profile' },
      response: [{ set: "$.ucp.services.*[?@.transport=='rest'].endpoint", to: 'http://shop.example/ucp' }],
    }),
  ],
};

const withoutSlash: Check = {
  id: 'ucp/endpoint-without-slash',
  level: 'warning',
  rule: 'An endpoint does not end in a slash.',
  source: ucp('overview > Endpoint Resolution'),
  advice:
    'Take the slash off the endpoint in the profile. Platforms append paths such as /checkout-sessions as they are, which doubles the slash.',
  judge: onEachSince(EVERY_RELEASE, profiles, (profile) =>
    endpointsOf(profile).map((url) =>
      holds(!textAt(url.value).endsWith('/'), url, `${quoted(url.value)} ends in a slash.`),
    ),
  ),
  faults: [
    faultIn('ucp/discovery', 'endpoint-with-slash', "The business's REST endpoint ends in a slash.", {
      on: { operation: 'profile' },
      response: [{ replace: /(:\d+\/ucp)"/, with: '$1/"' }],
    }),
  ],
};

/** The last exchange with each URL that was answered. */
const lastAnswers = view(
  (trace: Trace) =>
    new Map<unknown, HttpExchange>(
      httpExchanges(trace).flatMap((one) => (one.response ? [[one.request.url, one]] : [])),
    ),
);

const leafProfiles: Check = {
  id: 'ucp/older-profile-is-leaf',
  level: 'error',
  rule: 'Each URL in supported_versions serves a profile of that release, which lists no further releases.',
  source: ucp('overview > Initial Service and Capability Discovery'),
  advice: 'Serve one whole profile for each older release, and keep supported_versions to the current one.',
  judge: onEach(profiles, (profile, trace) =>
    Object.entries(objectAt(profile.value, 'ucp', 'supported_versions')).map(([version, url]) => {
      const fetch = lastAnswers(trace).get(url);
      const copy = fetch && documentAt(trace, fetch.request.url, Number.POSITIVE_INFINITY);
      // A 304 leaves the profile in a cache that the trace does not show.
      if (!fetch || (!copy && fetch.response?.status === 304)) return undefined;
      const leaf = objectAt(copy, 'ucp');
      const place = inside(locate(fetch, 'response'), 'ucp');
      const found = leaf.version === undefined ? 'no profile' : `a profile of ${quoted(leaf.version)}`;
      return [
        holds(leaf.version === version, place, `The URL for release ${quoted(version)} serves ${found}.`),
        holds(!leaf.supported_versions, place, `The profile for ${quoted(version)} has supported_versions itself.`),
      ];
    }),
  ),
  faults: [
    faultIn(
      'ucp/older-releases',
      'older-profile-not-leaf',
      "The business's profile for an older release has supported_versions too.",
      {
        on: { operation: 'profile', answerHas: "$[?@.version=='2026-04-08']" },
        response: [{ merge: '$.ucp', with: { supported_versions: {} } }],
      },
    ),
  ],
};

/** The schemas that a business of 2026-08-25 declares, as far as they were fetched. UCP hosts its own. */
function* hostedSchemas(trace: Trace): Iterable<Verdict> {
  const declared = profiles(trace)
    .filter(({ release }) => release >= AUGUST)
    .flatMap((profile) => allEntriesOf(profile).flatMap((entry) => texts(entry, 'schema')));
  for (const url of new Set(declared.map(asRequested))) {
    const fetch = lastAnswers(trace).get(url);
    if (fetch && !isBuiltIn(url) && isSuccess(fetch.response?.status))
      yield isCacheable(fetch, `The schema ${quoted(url)}`);
  }
}

/** Where a scenario names the platform's profile, the platform is not under test. */
function* hostedPlatforms(trace: Trace): Iterable<Verdict> {
  const own = everyCall(trace).filter(
    (call) => isOwnChoice(trace, call.exchange) && releaseOfCall(trace, call).version >= AUGUST,
  );
  for (const [url, { exchange }] of new Map(own.map((call) => [call.profileUrl, call]))) {
    if (url === undefined) continue;
    yield holds(
      isSecureUrl(url),
      locate(exchange, 'request'),
      `The platform's profile ${quoted(url)} is not at an HTTPS URL.`,
    );
    const fetch = lastAnswers(trace).get(url);
    const verdict =
      fetch && (isSuccess(fetch.response?.status) ? isCacheable : staysPut)(fetch, "The platform's profile");
    if (verdict) yield verdict;
  }
}

const artifactsHosted: Check = {
  id: 'ucp/artifacts-hosted',
  level: 'error',
  rule: "From 2026-08-25, a platform's profile is on HTTPS without a redirect. It and each declared schema may be kept in a shared cache for a minute or more.",
  source: ucp('overview > Hosting'),
  advice:
    'Serve the file at its own URL with Cache-Control: public, max-age=300, and none of private, no-store and no-cache.',
  judge: (trace) => [...hostedSchemas(trace), ...hostedPlatforms(trace)],
  faults: [
    faultIn(
      'ucp/vendor-extensions',
      'schema-uncacheable',
      'The business forbids caching the schema of its extension.',
      {
        on: { operation: 'schema' },
        response: [{ header: 'cache-control', to: 'no-store' }],
      },
    ),
  ],
};

export const HOSTING_CHECKS: readonly Check[] = [
  notRedirected,
  cacheable,
  overHttps,
  withoutSlash,
  leafProfiles,
  artifactsHosted,
];
