import type { Clock } from '@seamline/protocols/http';
import { keep, records } from '@seamline/protocols/records';
import { TransportError } from '@seamline/protocols/ucp/errors';

const KEPT_MS = 48 * 3_600_000;

/** Runs `act` once per key, and replays its result for a repeat with the same parameters. */
export type Once = (key: string, parameters: string, act: () => Promise<string>) => Promise<string>;

export function idempotencyStore(clock: Clock): Once {
  const seen = records<{ at: number; parameters: string; result: Promise<string> }>();
  return (key, parameters, act) => {
    const earlier = seen.get(key);
    if (earlier && clock() - earlier.at < KEPT_MS) {
      if (earlier.parameters === parameters) return earlier.result;
      throw new TransportError('idempotency_conflict', 'This idempotency key was used with other parameters.');
    }
    // Claimed before anything is awaited, so that simultaneous repeats share one result.
    const result = act();
    const claim = { at: clock(), parameters, result };
    seen.set(key, claim);
    result.then(
      (outcome) => keep(seen, key, claim, parameters + outcome),
      () => seen.delete(key),
    );
    return result;
  };
}
