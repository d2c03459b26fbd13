import { SetupError } from '../../core/errors.ts';
import type { Toolbox } from '../../run/bridge/toolbox.ts';
import type { Traffic } from '../../testbed/parts.ts';
import { NotPermitted } from '../../testbed/target/permissions.ts';
import type { Case } from './case.ts';
import { type Call, callsIn, fitsByName, fitsWhole } from './expected-calls.ts';

/** A call that the assistant made and that was not passed on, since the user has not permitted it. No trace has it. */
export interface Withheld extends Call {
  tick: number;
  reason: string;
}

export function notingWithheld(toolbox: Toolbox, { tap }: Traffic, withheld: Withheld[]): Toolbox {
  return {
    ...toolbox,
    call: (name, input) =>
      toolbox.call(name, input).catch((error: unknown) => {
        if (error instanceof NotPermitted) {
          const tick = tap.exchanges.at(-1)?.start ?? -1;
          withheld.push({ name, input, result: undefined, tick, reason: error.message });
        }
        throw error;
      }),
  };
}

/** A call that the case rules out fails it in any event. After any other, nobody knows how it would have ended. */
export function requireVerdict({ id, calls, otherCalls, forbidden }: Case, withheld: readonly Withheld[]): void {
  const isRuledOut = (call: Call): boolean =>
    forbidden.some((one) => fitsWhole(one, call)) ||
    (otherCalls === 'forbidden' && calls !== undefined && !callsIn(calls).some((one) => fitsByName(one, call)));
  const [first] = withheld;
  if (first && !withheld.some(isRuledOut)) throw new SetupError(`${id} cannot be judged. ${first.reason}`);
}
