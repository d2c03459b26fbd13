import { asRequested, isSuccess, redirectTarget } from '@seamline/protocols/http';
import { at, stringAt } from '@seamline/protocols/json';
import { bindingIndexOf, EMBEDDINGS, isFrameUrl, type Terms, termsIn } from '@seamline/protocols/ucp/embedded';
import { SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { type Check, holds, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { type Located, locate } from '../../../core/trace/message.ts';
import { type HttpExchange, httpExchanges, type Trace } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { parts } from '../../readings/business/parts.ts';
import { continued, embeddables, embeddedSessions, framedIn } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_PURCHASE } from './fault.ts';

export const embeddedDelegationsListed: Check = {
  id: 'ucp/embedded-delegations-listed',
  level: 'error',
  rule: 'A checkout or cart that offers to be embedded lists the delegations that it allows, in config.delegate.',
  source: ucp('embedded-checkout > Per-Checkout Configuration'),
  advice:
    'Add config.delegate, as an empty list if the checkout allows no delegation. A host takes the list as the sign that it may frame continue_url.',
  judge: onEach(embeddables, ({ kind, resource }) => {
    // The first release does not demand the list.
    if (bindingIndexOf(resource.value) < 0 || (stringAt(resource.value, 'ucp', 'version') ?? '') < '2026-01-23')
      return undefined;
    return parts(resource, 'ucp', 'services', SHOPPING_SERVICE).map((binding) => {
      const listed =
        at(binding.value, 'transport') !== 'embedded' || Array.isArray(at(binding.value, 'config', 'delegate'));
      return holds(listed, binding, `The ${kind} has an embedded binding without config.delegate.`, { cause: kind });
    });
  }),
  faults: [
    faultIn(
      'ucp/lifecycle',
      'delegations-unlisted',
      'The business offers to embed a checkout, and does not say what may be delegated.',
      { on: { operation: 'create_checkout' }, response: [{ remove: '$.ucp.services.*[*].config' }] },
    ),
  ],
};

const pageLoads = (trace: Trace): HttpExchange[] =>
  httpExchanges(trace).filter(({ operation }) => operation === 'embedded_page');

function versionNamed({ version: actual, query, resource }: Terms, place: Located, stated?: Located): Verdict {
  const expected = stringAt(stated?.value, 'ucp', 'version');
  const message = actual
    ? `The ${resource} is in ${quoted(expected)}, and ${query.version} is ${quoted(actual)}.`
    : `The URL of the frame lacks ${query.version}.`;
  return holds(actual && actual === (expected ?? actual), place, message, { culprit: 'assistant', expected, actual });
}

export const embeddedVersionNamed: Check = {
  id: 'ucp/embedded-version-named',
  level: 'error',
  rule: 'A host loads a frame with the version in which it got the checkout or cart.',
  source: ucp('embedded-checkout > Loading an Embedded Checkout URL'),
  advice: "Add the answer's ucp.version to continue_url, as ec_version or, for a cart, ep_version.",
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      const first = session.find(({ resource }) => resource.value) ?? session[0];
      if (first) yield versionNamed(first.terms, first.rpc, framedIn(trace, session));
    }
    // A recording has no messages, and only the request for the page.
    if (embeddedSessions(trace).length > 0) return;
    const redirected = new Set<string>();
    for (const exchange of pageLoads(trace)) {
      const [{ url }, stated] = [exchange.request, continued(trace, exchange)];
      // The business chooses where a redirect leads, and may leave the parameters behind.
      const [isFollowed, location] = [redirected.delete(asRequested(url)), redirectTarget(url, exchange.response)];
      if (location) redirected.add(location);
      if (isFollowed) continue;
      // Any page may be shown in a frame, without the protocol.
      if (!isFrameUrl(url) && bindingIndexOf(stated?.value) < 0) continue;
      // Of the two, only a checkout has a status.
      const { prefix } = EMBEDDINGS[stated && !at(stated.value, 'status') ? 'cart' : 'checkout'];
      yield versionNamed(termsIn(url, prefix), locate(exchange, 'request'), stated);
    }
  },
  faults: [
    {
      id: 'host-names-other-version',
      summary: 'The host loads the frame in another release than that of the checkout.',
      culprit: 'assistant',
      scenario: 'conformance/ucp/embedded',
      skips: ['frame-in-release'],
    },
  ],
};

const ANY_SITE = /(^|\s)(https?:|(https?:\/\/)?\*(\.[a-z\d-]+)?(:\S+)?\/?)(\s|$)/i;

export const embeddedAncestorsLimited: Check = {
  id: 'ucp/embedded-ancestors-limited',
  level: 'error',
  rule: 'The page of an embedded checkout or cart names the hosts that may frame it, in frame-ancestors.',
  source: ucp('embedded-protocol > Content Security Policy (CSP)'),
  advice:
    'Send Content-Security-Policy: frame-ancestors <host origins>. The directive has no effect in a meta element.',
  *judge(trace) {
    for (const exchange of pageLoads(trace)) {
      const { status, headers = {} } = exchange.response ?? {};
      if (!isSuccess(status) || !isFrameUrl(exchange.request.url) || headers['content-type']?.includes('json'))
        continue;
      const policies = (headers['content-security-policy'] ?? '').split(/[,\n]/);
      const lists = policies.map((policy) => /(?:^|;)\s*frame-ancestors(\s[^;]*|;|$)/i.exec(policy)?.[1]);
      const limited = lists.some((sources) => sources !== undefined && !ANY_SITE.test(sources));
      yield holds(limited, locate(exchange, 'response'), 'Any site may frame this page.');
    }
  },
  faults: [
    {
      id: 'frame-open-to-all',
      summary: 'The page lets any site frame its checkout.',
      culprit: 'page',
      scenario: EMBEDDED_PURCHASE,
      rules: [{ on: { operation: 'embedded_page' }, response: [{ header: 'content-security-policy' }] }],
    },
  ],
};
