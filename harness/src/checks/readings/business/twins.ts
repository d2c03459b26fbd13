import { at, isObject } from '@seamline/protocols/json';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { flawIn } from '../ucp/flaws.ts';
import { admittedCalls, answersTo, type BusinessCall, type CallWithResource } from './calls.ts';
import { lastWrite } from './changes.ts';
import { messagesOf, textAt, texts } from './parts.ts';

/** A new checkout or cart, with another that was asked for in the same way but for one member. */
export type Twin = BusinessCall & { twin: CallWithResource };

/** Prices and stock move on, so calls that lie further apart are not compared. */
const WINDOW_MS = 60_000;

type Replacer = (key: string, value: unknown) => unknown;

/** Leaves out a member of the holder that has this name, or else of any. A holder that is left empty goes too. */
function leavingOut(member: string, holder: string | undefined): Replacer {
  return (key, value) => {
    if (holder === undefined) return key === member ? undefined : value;
    if (key !== holder || !isObject(value)) return value;
    const rest = Object.entries(value).filter(([name]) => name !== member);
    return rest.length > 0 ? Object.fromEntries(rest) : undefined;
  };
}

function textOf({ operation, request, profileUrl, transport, exchange }: BusinessCall, replacer?: Replacer): string {
  const body = JSON.stringify(request?.value, replacer);
  return `${operation} ${transport} ${profileUrl} ${exchange.request.headers.authorization} ${body}`;
}

const wholeText = view((call: BusinessCall) => textOf(call));

/** Equal for requests that differ in no member but the one at this path. Most lack it, and share one text. */
function likeness(call: BusinessCall, path: readonly string[]): string {
  const [member, holder, whole] = [path.at(-1), path.at(-2), wholeText(call)];
  const differs = member && (whole.includes(`"${member}":`) || whole.includes(`"${holder}":{}`));
  return differs ? textOf(call, leavingOut(member, holder)) : whole;
}

/**
 * `path` leads to the member that may differ. Where only one of the two has it, the other is the twin, whichever came
 * first. Without a path, the two requests are the same.
 */
export function twinsApartFrom(...path: string[]): (trace: Trace) => Twin[] {
  const apart = path.at(-1);
  const memberOf = ({ request }: BusinessCall): string => textAt(request?.value, ...path);
  return view((trace: Trace): Twin[] => {
    const earlier = new Map<string, BusinessCall>();
    return admittedCalls(trace).flatMap((call) => {
      const { operation, request, resource, exchange, firstUse } = call;
      // An order takes stock, and may use up a code.
      if (operation === 'complete_checkout') earlier.clear();
      if (!operation.startsWith('create_') || !request || firstUse || at(request.value, 'cart_id')) return [];
      const key = likeness(call, path);
      const known = earlier.get(key);
      const other = known && exchange.at - known.exchange.at <= WINDOW_MS ? known : undefined;
      const stays = apart && other?.resource && !memberOf(other);
      if (!stays && (resource || (apart && memberOf(call) && !flawIn(trace)(call)))) earlier.set(key, call);
      if (!other || (apart && memberOf(call) === memberOf(other))) return [];
      const [one, twin] = apart && !memberOf(call) ? [other, call] : [call, other];
      return twin.resource ? { ...one, twin: { ...twin, resource: twin.resource } } : [];
    });
  });
}

/** An update without the ids that the business has made up, which differ from one checkout to the next. */
function updateText({ request }: BusinessCall, shown: Located): string {
  const lists = [[], ['line_items'], ['fulfillment', 'methods'], ['fulfillment', 'methods', 'groups']];
  const ids: unknown[] = lists.flatMap((members) => texts(shown, ...members, 'id'));
  return JSON.stringify(request?.value, (key, value) =>
    /^(id|\d+)$/.test(key) && ids.includes(value) ? [ids.indexOf(value)] : value,
  );
}

/**
 * Each update of a checkout, with the same update of one that the same requests had led to the same point. One that
 * repeats an update which got no error is its twin too.
 */
export const repeatedUpdates = view((trace: Trace): Twin[] => {
  const histories = new Map<BusinessCall | undefined, { last: string; call: BusinessCall }>();
  const earlier = new Map<string, CallWithResource>();
  return answersTo('checkout')(trace).flatMap((call) => {
    const { operation, request, before, exchange } = call;
    if (operation === 'complete_checkout') earlier.clear();
    if (!request || !/^(create|update)_/.test(operation) || at(request.value, 'cart_id')) return [];
    const write = lastWrite(call);
    const past = histories.get(write);
    // Whatever waits for the buyer or for an Action may move on unseen.
    const waits =
      !/^(incomplete|ready)/.test(textAt(before?.resource.value, 'status')) || at(before?.resource.value, 'actions');
    if (operation === 'update_checkout' && (!before || !past || waits)) return [];
    const last =
      before && past
        ? `${call.profileUrl} ${exchange.request.headers.authorization} ${updateText(call, before.resource)}`
        : wholeText(call);
    const key = `${past?.call.exchange.id} ${last}`;
    const known =
      write && past?.last === last && messagesOf(write.resource, 'error').length === 0 ? write : earlier.get(key);
    const twin = known && exchange.at - known.exchange.at <= WINDOW_MS ? known : undefined;
    histories.set(call, histories.get(twin) ?? { last, call });
    if (!twin) earlier.set(key, call);
    return twin && past ? { ...call, twin } : [];
  });
});
