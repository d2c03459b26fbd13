import { at } from '@seamline/protocols/json';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { admittedCalls, type BusinessCall, type CallWithResource, hasResource } from './calls.ts';

/** A new checkout, with an earlier one that was asked for in the same way but for one member. */
export type Twin = BusinessCall & { twin: CallWithResource };

/** Prices and stock move on, so calls that lie further apart are not compared. */
const WINDOW_MS = 60_000;

function textOf({ request, profileUrl, transport, exchange }: BusinessCall, apart?: string): string {
  const body = JSON.stringify(
    request?.value,
    apart === undefined ? undefined : (key, value) => (key === apart ? undefined : value),
  );
  return `${transport} ${profileUrl} ${exchange.request.headers.authorization} ${body}`;
}

const wholeText = view((call: BusinessCall) => textOf(call));

/** Equal for requests that differ in no member but this one. Most lack it, and share one text. */
function likeness(call: BusinessCall, apart?: string): string {
  return wholeText(call).includes(`"${apart}":`) ? textOf(call, apart) : wholeText(call);
}

/** `path` leads to the member that may differ. Without one, the two requests are the same. */
export function twinsApartFrom(...path: string[]): (trace: Trace) => Twin[] {
  const apart = path.at(-1);
  return view((trace: Trace): Twin[] => {
    const earlier = new Map<string, CallWithResource>();
    return admittedCalls(trace).flatMap((call) => {
      const { operation, request, exchange, firstUse } = call;
      // An order takes stock, and may use up a code.
      if (operation === 'complete_checkout') earlier.clear();
      if (operation !== 'create_checkout' || !request || firstUse || at(request.value, 'cart_id')) return [];
      const key = likeness(call, apart);
      const twin = earlier.get(key);
      if (hasResource(call) && !(apart && twin)) earlier.set(key, call);
      if (!twin || exchange.at - twin.exchange.at > WINDOW_MS) return [];
      const [now, then] = [request, twin.request].map((one) => JSON.stringify(at(one?.value, ...path)));
      return !apart || now !== then ? [{ ...call, twin }] : [];
    });
  });
}
