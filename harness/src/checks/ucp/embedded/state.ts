import { isDeepStrictEqual } from 'node:util';
import { at, listAt, objectAt, stringAt } from '@seamline/protocols/json';
import { isEarly } from '@seamline/protocols/ucp/embedded';
import { schemaOf } from '@seamline/protocols/ucp/model/schemas';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { type Check, fail, holds, OWN_RULE, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { AUGUST, onEach } from '../../on-each.ts';
import {
  changedInFrame,
  embeddedMessages,
  embeddedSessions,
  type Posted,
  statedBefore,
} from '../../readings/ucp/embedded.ts';
import { conforms } from '../../schemas/conforms.ts';
import { frameFault } from './fault.ts';

const CARRIES_RESOURCE = /^(start|complete|\w+\.change|(payment|fulfillment)\.\w+_request)$/;

export const embeddedCheckoutWhole: Check = {
  id: 'ucp/embedded-checkout-whole',
  level: 'error',
  rule: "A frame's messages carry the whole checkout or cart in the session's release, and ec.complete its order.",
  source: ucp('embedded-protocol > State Change'),
  advice: 'Send it as the API returns it, and not only the members that changed.',
  *judge(trace) {
    for (const { terms, method, name, resource } of embeddedMessages(trace)) {
      if (!CARRIES_RESOURCE.test(name)) continue;
      const { version } = terms;
      const stated = stringAt(resource.value, 'ucp', 'version') ?? version;
      const active = new Set(Object.keys(objectAt(resource.value, 'ucp', 'capabilities')));
      const schema = schemaOf(`get_${terms.resource}`, 'response', active, releaseOf({ ucp: { version } }));
      if (stated !== version)
        yield fail(inside(resource, 'ucp', 'version'), `The session is in ${version}, and ${method} in ${stated}.`);
      else if (schema) yield* conforms(resource, schema, `${terms.resource} of ${method}`);
      if (method === 'ec.complete') yield holds(at(resource.value, 'order'), resource, 'ec.complete names no order.');
    }
  },
  faults: [
    frameFault('frame-sends-part', 'The frame leaves the line items out of a change.', 'ec.totals.change', [
      { remove: '$.params.checkout.line_items' },
    ]),
  ],
};

/** The totals are announced too early if they come with a change that the frame tells of only afterwards. */
function* announcedEarly(session: readonly Posted[]): Iterable<Verdict> {
  const told = session.filter(({ resource, terms }) => resource.value && (terms.version ?? '') >= AUGUST);
  for (const [index, { method, rpc, resource }] of told.entries()) {
    const [last, next] = [told[index - 1], told[index + 1]];
    const member = /^ec\.(line_items|buyer|payment|fulfillment)\.change$/.exec(next?.method ?? '')?.[1];
    if (method !== 'ec.totals.change' || !last || !member || !isDeepStrictEqual(next?.resource.value, resource.value))
      continue;
    const known = isDeepStrictEqual(at(last.resource.value, member), at(resource.value, member));
    yield holds(known, rpc, `ec.totals.change came before ${next?.method}, which caused it.`);
  }
}

export const embeddedTotalsAnnounced: Check = {
  id: 'ucp/embedded-totals-announced',
  level: 'error',
  rule: 'Whenever the totals of an embedded checkout change, it sends ec.totals.change. From 2026-08-25 the message about the cause has to come first.',
  source: ucp('embedded-checkout > ec.totals.change'),
  advice: 'Send it after the message about what caused the change, so that the host never shows a stale total.',
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      yield* announcedEarly(session);
      let known: unknown;
      for (const { terms, method, resource } of session) {
        if (isEarly(terms)) break;
        const totals = at(resource.value, 'totals');
        // The message about the cause comes first, so only a later step shows that the announcement was left out.
        if (method === 'ec.start' || method === 'ec.totals.change') known = totals;
        else if (known && totals && /^ec\.(complete|.+_request)$/.test(method)) {
          yield holds(
            isDeepStrictEqual(totals, known),
            inside(resource, 'totals'),
            `${method} has totals that were never announced.`,
          );
        }
      }
    }
  },
  faults: [
    frameFault('frame-hides-new-total', 'The frame does not announce a new total.', 'ec.totals.change', [
      { set: '$.method', to: 'ec.messages.change' },
    ]),
  ],
};

function totalOf(checkout: unknown): string {
  const total = listAt(checkout, 'totals').find((entry) => at(entry, 'type') === 'total');
  return `${at(total, 'amount')} ${at(checkout, 'currency')}`;
}

export const embeddedTotalPreserved: Check = {
  id: 'handoff/embedded-total-preserved',
  level: 'error',
  rule: 'An embedded checkout or cart tells its host the total that the business last stated.',
  source: OWN_RULE,
  advice: "Pass the business's checkout on unchanged. The host's payment sheet shows this figure to the buyer.",
  judge: onEach(embeddedMessages, (posted, trace) => {
    const { method, name, resource } = posted;
    const source = resource.value !== undefined && statedBefore(trace, posted);
    // Once it has started, a frame may change the checkout by calls that nobody sees.
    if (!source || (name !== 'start' && source.exchange.from !== 'page')) return undefined;
    if (changedInFrame(trace, at(resource.value, 'id'), source.exchange, posted.exchange)) return undefined;
    const [expected, actual] = [totalOf(source.value), totalOf(resource.value)];
    return holds(
      expected === actual,
      inside(resource, 'totals'),
      `The total is ${quoted(expected)}, and ${method} says ${quoted(actual)}.`,
      { expected, actual },
    );
  }),
  faults: [
    frameFault('frame-halves-total', 'The frame tells its host half the total.', 'ec.start', [
      { scale: '$.params.checkout.totals[*].amount', by: 0.5 },
    ]),
  ],
};
