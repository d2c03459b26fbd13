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

const CARRIES_RESOURCE = /^(start|complete|.+\.change|(payment|fulfillment)\.\w+_request)$/;

export const embeddedCheckoutWhole: Check = {
  id: 'ucp/embedded-checkout-whole',
  level: 'error',
  rule: "A frame's messages carry the whole checkout or cart in the session's release, and ec.complete its order.",
  source: ucp('embedded-protocol > State Change'),
  advice: 'Send the checkout as the API returns it, and not only the members that changed.',
  *judge(trace) {
    for (const { terms, rpc, method, name, resource } of embeddedMessages(trace)) {
      const { version } = terms;
      // Without a version in the URL, the finding is about the host.
      if (!version) continue;
      const dated = inside(name === 'error' ? inside(rpc, 'params', 'error') : resource, 'ucp', 'version');
      const stated = stringAt(dated.value) ?? version;
      const active = new Set(Object.keys(objectAt(resource.value, 'ucp', 'capabilities')));
      const schema = schemaOf(`get_${terms.resource}`, 'response', active, releaseOf({ ucp: { version } }));
      if (stated !== version) yield fail(dated, `The session is in ${version}, and ${method} in ${stated}.`);
      else if (schema && CARRIES_RESOURCE.test(name))
        yield* conforms(resource, schema, `${terms.resource} of ${method}`);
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
  const told = new Map<string, unknown>();
  let [start, totals]: (Posted | undefined)[] = [];
  for (const posted of session.filter(({ terms }) => (terms.version ?? '') >= AUGUST)) {
    const { method, resource } = posted;
    if (method === 'ec.start') start = posted;
    if (method === 'ec.totals.change') totals = posted;
    const member = /^ec\.(line_items|buyer|payment|fulfillment)\.change$/.exec(method)?.[1];
    if (!member || !start) continue;
    const [old, now] = [
      told.has(member) ? told.get(member) : at(start.resource.value, member),
      at(resource.value, member),
    ];
    const held = [member, 'totals'].every((one) =>
      isDeepStrictEqual(at(totals?.resource.value, one), at(resource.value, one)),
    );
    if (totals && held)
      yield holds(isDeepStrictEqual(old, now), totals.rpc, `ec.totals.change came before ${method}, which caused it.`);
    told.set(member, now);
  }
}

export const embeddedTotalsAnnounced: Check = {
  id: 'ucp/embedded-totals-announced',
  level: 'error',
  rule: 'Whenever the totals of an embedded checkout change, it sends ec.totals.change. From 2026-08-25 the message about the cause has to come first.',
  source: ucp('embedded-checkout > ec.totals.change'),
  advice:
    'Send ec.totals.change whenever the totals change, after the message about the cause, so that the host never shows a stale total.',
  *judge(trace) {
    for (const session of embeddedSessions(trace)) {
      yield* announcedEarly(session);
      let [known, shown]: unknown[] = [];
      for (const { terms, method, resource } of session) {
        const totals = at(resource.value, 'totals');
        if (isEarly(terms) || terms.resource !== 'checkout' || !totals) continue;
        // The message about the cause comes first, so only a later step shows that the announcement was left out.
        if (method === 'ec.start' || method === 'ec.totals.change') known = totals;
        else if (known && (!method.endsWith('.change') || !isDeepStrictEqual(totals, shown)))
          yield holds(
            isDeepStrictEqual(method.endsWith('.change') ? shown : totals, known),
            inside(resource, 'totals'),
            `${method} came after a change of the totals that was never announced.`,
          );
        shown = totals;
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
