import { asRequested } from '@seamline/protocols/http';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { IDENTITY_LINKING } from '@seamline/protocols/oauth/scopes';
import { authorityFlaw, isMisdated } from '@seamline/protocols/ucp/authority';
import { CAPABILITY, EXTENSION_MEMBERS, NEW_CAPABILITY, SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { parentsOf } from '@seamline/protocols/ucp/negotiate';
import { isOperation } from '@seamline/protocols/ucp/operations';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import { nameIn } from '@seamline/protocols/ucp/releases/release';
import type { VendorExtension } from '@seamline/protocols/ucp/vendor';
import { fail, quoted, type Verdict } from '../../../core/check/check.ts';
import { locate } from '../../../core/trace/message.ts';
import { type Exchange, httpExchanges, type Trace, view } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { texts } from '../../readings/business/parts.ts';
import { permalinkVisits } from '../../readings/business/permalinks.ts';
import { allEntriesOf, type Entry, entriesOf, type Profile } from '../../readings/business/profiles.ts';
import { isOwnChoice } from '../../readings/deal/turns.ts';
import { businessProfileAt, copiesOf } from '../../readings/http/documents.ts';
import { tokenOf } from '../../readings/identity/tokens.ts';
import { bankActions } from '../../readings/payment/bank-actions.ts';
import { ucpDocuments } from '../../readings/ucp/documents.ts';
import { type AnyCall, capabilityOf, everyCall } from '../../readings/ucp/every-call.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';
import { usedExtension } from '../vendor/use.ts';

export function isUnbound({ name, value }: Pick<Entry, 'name' | 'value'>): boolean {
  const schema = stringAt(value, 'schema');
  return schema !== undefined && authorityFlaw(name, schema) !== undefined;
}

function areRejected(entries: readonly Entry[], { release }: Profile): boolean {
  return entries.length > 0 && entries.every((one) => isUnbound(one) || isMisdated(one.name, one.value, release));
}

/** The extensions of UCP's own that show in a request. Loyalty and payment authentication add nothing to one. */
function extensionsIn(trace: Trace, { request, exchange }: AnyCall): string[] {
  const has = (...path: readonly string[]): boolean => at(request?.value, ...path) !== undefined;
  const instruments = listAt(request?.value, 'payment', 'instruments');
  return [
    ...[...EXTENSION_MEMBERS].map(([name, path]) => has(...path) && nameIn(AUGUST_25, name)),
    (has('filters', 'fulfills_to') || has('filters', 'methods')) && CAPABILITY.fulfillment,
    has('payment', 'selected_term_id') && NEW_CAPABILITY.terms,
    (instruments.some((one) => at(one, 'amount')) ||
      (exchange.operation === 'complete_checkout' && instruments.length > 1)) &&
      NEW_CAPABILITY.split,
    tokenOf(trace, exchange)?.personal === true && IDENTITY_LINKING,
  ].filter((name) => name !== false);
}

const requestDocuments = view(
  (trace: Trace) =>
    new Map(ucpDocuments(trace).flatMap((one) => (one.role === 'request' ? [[one.exchange, one]] : []))),
);

/** The vendors' extensions of a profile, with those that `vendorExtensions` drops: their schema is no URL, or on ucp.dev. */
function claimedExtensions(profile: Profile): VendorExtension[] {
  return entriesOf(profile, 'capabilities').flatMap(({ name, value }) => {
    const [schema, parents] = [stringAt(value, 'schema'), parentsOf(value)];
    if (name.startsWith('dev.ucp.') || schema === undefined || parents.length === 0) return [];
    return { name, schema: URL.parse(schema)?.href ?? schema, parents };
  });
}

/** What a call uses although the profile's entries for it all had to be rejected. */
function rejectedIn(trace: Trace, profile: Profile, call: AnyCall): string | undefined {
  const { operation, transport, request, exchange } = call;
  const isRejected = (registry: Parameters<typeof entriesOf>[1], fits: (entry: Entry) => boolean): boolean =>
    areRejected(entriesOf(profile, registry).filter(fits), profile);
  const service = isOperation(operation) ? SHOPPING_SERVICE : AUGUST_25.queries[capabilityOf(call)]?.service;
  if (isRejected('services', ({ name, value }) => name === service && at(value, 'transport') === transport))
    return `the service ${service} over ${transport}`;
  const document = requestDocuments(trace).get(exchange);
  return (
    [capabilityOf(call), ...extensionsIn(trace, call)].find((used) =>
      isRejected('capabilities', ({ name }) => name === used),
    ) ??
    texts(request, 'payment', 'instruments', 'handler_id').find((id) =>
      isRejected('payment_handlers', ({ value }) => at(value, 'id') === id),
    ) ??
    (document &&
      usedExtension(trace, document, claimedExtensions(profile), (one) => isUnbound({ name: one.name, value: one }))
        ?.name)
  );
}

/** The key in `supported_versions` of a profile that states another release, if a call goes by that profile. */
function falseLeaf(trace: Trace, profile: Profile, version: string, { start }: Exchange): string | undefined {
  const listed = objectAt(profile.value, 'ucp', 'supported_versions');
  return Object.keys(listed).find((key) => {
    const leaf = copiesOf(trace, String(listed[key])).findLast(({ exchange }) => exchange.end < start);
    const stated = at(leaf?.value, 'ucp', 'version');
    return stated && stated !== key && (version === key || (version === stated && !Object.hasOwn(listed, version)));
  });
}

function bankPageLoads(trace: Trace): Exchange[] {
  const urls = new Set(
    bankActions(trace).flatMap(({ url, release }) => (url && release >= AUGUST ? asRequested(url) : [])),
  );
  return httpExchanges(trace).filter(({ request }) => urls.has(asRequested(request.url)));
}

/** The capabilities that a platform uses by loading a page. */
const PAGES = new Map<string, (trace: Trace) => Exchange[]>([
  [NEW_CAPABILITY.permalink, (trace) => permalinkVisits(trace).map(({ exchange }) => exchange)],
  [NEW_CAPABILITY.authentication, bankPageLoads],
]);

/** What a platform chose to send with this copy of the profile in hand, and against it. */
export function* rejectedUses(trace: Trace, profile: Profile): Iterable<Verdict> {
  const goesBy = (exchange: Exchange): boolean =>
    isOwnChoice(trace, exchange) &&
    exchange.start >= profile.exchange.end &&
    businessProfileAt(trace, exchange.start)?.exchange === profile.exchange;
  const use = (exchange: Exchange, operation: string, name: string): Verdict =>
    fail(locate(exchange, 'request'), `${operation} uses ${name}, whose entry in the profile had to be rejected.`, {
      cause: name,
    });
  const rejected = allEntriesOf(profile).filter((one) => areRejected([one], profile));

  for (const call of everyCall(trace).filter(({ exchange }) => goesBy(exchange))) {
    const [{ exchange, operation }, { version }] = [call, releaseOfCall(trace, call)];
    const name = version === profile.release && rejected.length > 0 && rejectedIn(trace, profile, call);
    if (name) yield use(exchange, operation, name);
    const key = version !== profile.release && falseLeaf(trace, profile, version, exchange);
    if (key)
      yield fail(
        locate(exchange, 'request'),
        `The profile for ${quoted(key)} states another release, and the platform went on with it.`,
      );
  }
  for (const [capability, loads] of PAGES) {
    const entries = entriesOf(profile, 'capabilities').filter(({ name }) => name === capability);
    for (const exchange of areRejected(entries, profile) ? loads(trace) : [])
      if (goesBy(exchange)) yield use(exchange, 'A link', capability);
  }
}
