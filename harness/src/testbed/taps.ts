import type { HttpRequest } from '@seamline/protocols/http';
import type { Exchange } from '../core/trace/trace.ts';
import { createRecorder } from '../net/recorder.ts';
import type { Observer } from '../net/reverse-proxy.ts';
import type { Tap } from '../net/tap.ts';
import { holdTaps, UNOBSERVED } from '../net/taps.ts';
import type { TestbedOptions } from './options.ts';
import { outsideCaller } from './outbound/filter.ts';
import type { Target } from './target/target.ts';

/** Has what passes the config's taps recorded in a testbed's trace, and meet its faults, until the result is called. */
export function recordTaps(
  target: Target,
  tap: Tap,
  isOurs: (origin: string) => boolean,
  { catalogue, faults = [] }: Pick<TestbedOptions, 'catalogue' | 'faults'>,
): Promise<() => Promise<void>> {
  const recorder = createRecorder({
    tap,
    catalogue,
    rules: () => faults.flatMap(({ rules = [] }) => rules),
    caller: () => outsideCaller(target, tap.exchanges),
  });
  const passed = new WeakSet<Exchange>();

  /** A business that names the tap as its endpoint has the assistant call there too, and that is recorded already. */
  function isRecorded({ method, url }: HttpRequest): boolean {
    const own = tap.exchanges.find(
      (one) =>
        one.end === Infinity &&
        one.kind === 'http' &&
        one.request.url === url &&
        one.request.method === method &&
        !passed.has(one),
    );
    return own !== undefined && passed.add(own).has(own);
  }

  const observer: Observer = {
    ...recorder,
    carry: (request, forward) =>
      isRecorded(request) ? forward(request) : recorder.carry(request, forward, (exchange) => passed.add(exchange)),
  };
  // Our own listeners record whoever calls them.
  return holdTaps(target.config, ({ upstream }) => (isOurs(upstream) ? UNOBSERVED : observer));
}
