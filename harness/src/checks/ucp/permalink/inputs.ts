import { sortedJson } from '@seamline/protocols/json';
import { CONTINUE_TO, safePath } from '@seamline/protocols/ucp/permalink';
import { type Check, fail, orPass, quoted, ucp, type Verdict } from '../../../core/check/check.ts';
import { grouped } from '../../../core/trace/lookup.ts';
import { inside } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';
import { permalinkVisits, type Visit } from '../../readings/business/permalinks.ts';

/** By what it leads to: a checkout or cart with lines, or else the page of one checkout. */
function startsPurchase({ state, location, fields }: Visit): boolean {
  if (state) return parts(state, 'line_items').length > 0;
  return !fields.has(CONTINUE_TO) && /\/(checkouts?|(checkout-)?sessions?)\/.*\d/.test(location?.pathname ?? '');
}

/** The same for links that differ only in how they spell their ids and order their parameters. */
function meaningOf({ items, fields }: Visit): string {
  const values = Object.fromEntries([...fields].map(([field, all]) => [field, all.toSorted()]));
  return sortedJson([items.map(({ id, token, quantity }) => [id ?? token, quantity]), values]);
}

const alike = view((trace: Trace) => grouped(permalinkVisits(trace), meaningOf));

/** The ids that the catalog gives to products alone, and to none of their variants. */
const productIds = view((trace: Trace): Set<unknown> => {
  const products = answersTo('catalog')(trace).flatMap(({ resource }) => [
    ...parts(resource, 'products'),
    ...parts(resource, 'product'),
  ]);
  const variants = new Set(products.flatMap((one) => texts(one, 'variants', 'id')));
  return new Set(products.flatMap((one) => texts(one, 'id')).filter((id) => !variants.has(id)));
});

/** The value that a visit shows the business to have taken for a field. */
function taken({ fields, location, state }: Visit, field: string): string | undefined {
  const path = field.split('/').slice(1);
  return fields
    .get(field)
    ?.find((value) =>
      field === CONTINUE_TO
        ? safePath(value)?.replace(/[?#].*/, '') === location?.pathname
        : textAt(state?.value, ...path) === value,
    );
}

function* misreadings(visit: Visit, trace: Trace): Iterable<Verdict> {
  const { answer, items, fields, location, state } = visit;
  const twins = alike(trace).get(meaningOf(visit)) ?? [];
  const ordered = state
    ? statusOf(state)?.startsWith('complete')
    : !fields.has(CONTINUE_TO) && /\/orders?\/.*\d/.test(location?.pathname ?? '');
  if (ordered) yield fail(answer, 'Loading a permalink has placed an order.', { cause: 'order' });
  const encoded = items.filter(({ token }) => token.startsWith('~'));
  const [bad] = encoded.filter(({ id }) => id === undefined);
  if (bad && items.every(({ id }) => id === undefined) && startsPurchase(visit))
    yield fail(answer, `A purchase was started from the malformed token ${quoted(bad.token)}.`, { cause: 'malformed' });
  if (!bad && encoded.length > 0 && !startsPurchase(visit) && twins.some(startsPurchase))
    yield fail(
      answer,
      "A link with an item's plain id starts a purchase, and a link with the same id as ~ and base64url does not. Both must.",
      {
        cause: 'encoded',
      },
    );
  for (const [field, values] of fields) {
    const value = new Set(values).size > 1 ? taken(visit, field) : undefined;
    // A policy that does not depend on the order is allowed, and the link with the other order shows one.
    const byPolicy = twins.some(
      (twin) => twin.fields.get(field)?.join() !== values.join() && taken(twin, field) === value,
    );
    if (value !== undefined && value !== '/' && !byPolicy)
      yield fail(answer, `The link sets ${quoted(field)} twice, and the business took one value by its position.`, {
        cause: 'order of parameters',
      });
  }
  for (const [index, line] of (state ? parts(state, 'line_items') : []).entries()) {
    const [id, quantity] = [textAt(line.value, 'item', 'id'), textAt(line.value, 'quantity')];
    const linked = items[index];
    const overrides = (member: string, got: string, own: unknown): boolean =>
      own !== undefined && got !== String(own) && Boolean(fields.get(`/line_items/${index}/${member}`)?.includes(got));
    if (overrides('quantity', quantity, linked?.quantity) || overrides('item/id', id, linked?.id))
      yield fail(
        line,
        `The query has overridden the path's ${quoted(linked?.token)}, and the line is ${quantity} of ${quoted(id)}.`,
        { cause: 'override' },
      );
    if (encoded.some(({ token }) => token === id) || (id === linked?.id && productIds(trace).has(id)))
      yield fail(inside(line, 'item', 'id'), `The line names ${quoted(id)}, which is no variant that can be bought.`, {
        cause: 'unresolved',
      });
  }
}

export const readAsWritten: Check = {
  id: 'ucp/permalink-read-as-written',
  level: 'error',
  rule: 'A permalink places no order. Both forms of an id start the same purchase of a variant, and a malformed token none. The query overrides nothing in the path, and of two values for a field none is taken by its position.',
  source: ucp('permalink > Merge Rules'),
  advice:
    'Decode strictly, take ids and quantities from the path alone, and send an ambiguous link to your front page.',
  judge: onEach(permalinkVisits, (visit, trace) => visit.location && orPass([...misreadings(visit, trace)])),
  faults: [
    faultIn('ucp/permalink', 'encoded-item-unknown', 'The business does not decode the ~ form of an id.', {
      on: { status: 303, nth: 2 },
      response: [{ inHeader: 'location', pattern: /checkout\/.*/, with: '' }],
    }),
  ],
};
