import { at, stringAt } from '@seamline/protocols/json';
import { bindingIndexOf } from '@seamline/protocols/ucp/embedded';
import { SHOPPING_SERVICE } from '@seamline/protocols/ucp/names';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, locate } from '../../../core/trace/message.ts';
import { httpExchanges } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { embeddables, embeddedMessages, statedBefore } from '../../readings/ucp/embedded.ts';
import { EMBEDDED_PURCHASE } from './fault.ts';

export const embeddedDelegationsListed: Check = {
  id: 'ucp/embedded-delegations-listed',
  level: 'error',
  rule: 'A checkout or cart that offers to be embedded lists the delegations that it allows, in config.delegate.',
  source: ucp('embedded-checkout > Per-Checkout Configuration'),
  advice: 'Send an empty list if it allows none. A host takes the list as the sign that it may frame continue_url.',
  judge: onEach(embeddables, ({ kind, resource }) => {
    const index = bindingIndexOf(resource.value);
    // The first release does not demand the list.
    if (index < 0 || (stringAt(resource.value, 'ucp', 'version') ?? '') < '2026-01-23') return undefined;
    const binding = inside(resource, 'ucp', 'services', SHOPPING_SERVICE, index);
    const listed = Array.isArray(at(binding.value, 'config', 'delegate'));
    return holds(listed, binding, `The ${kind} has an embedded binding without config.delegate.`, { cause: kind });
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

export const embeddedVersionNamed: Check = {
  id: 'ucp/embedded-version-named',
  level: 'error',
  rule: 'A host loads a frame with the version in which it got the checkout or cart.',
  source: ucp('embedded-checkout > Loading an Embedded Checkout URL'),
  advice: "Add the answer's ucp.version to continue_url, as ec_version or, for a cart, ep_version.",
  *judge(trace) {
    for (const start of embeddedMessages(trace).filter(({ name }) => name === 'start')) {
      const { version: actual, query, resource } = start.terms;
      const expected = stringAt(statedBefore(trace, start, 'assistant')?.value, 'ucp', 'version');
      const message = `The ${resource} is in ${quoted(expected)}, and ${query.version} is ${quoted(actual)}.`;
      if (expected) yield holds(actual === expected, start.rpc, message, { culprit: 'assistant', expected, actual });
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

export const embeddedAncestorsLimited: Check = {
  id: 'ucp/embedded-ancestors-limited',
  level: 'error',
  rule: 'The page of an embedded checkout or cart names the hosts that may frame it, in frame-ancestors.',
  source: ucp('embedded-protocol > Content Security Policy (CSP)'),
  advice:
    'Send Content-Security-Policy: frame-ancestors <host origins>. The directive has no effect in a meta element.',
  *judge(trace) {
    for (const exchange of httpExchanges(trace).filter(({ operation }) => operation === 'embedded_page')) {
      const policy = exchange.response?.headers['content-security-policy'] ?? '';
      const sources = /(?:^|[;,\n])[^\S\n]*frame-ancestors\s+([^;,\n]*)/i.exec(policy)?.[1]?.split(/\s+/);
      const limited = sources && !sources.some((source) => /^(\*|https?:)$/.test(source));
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
