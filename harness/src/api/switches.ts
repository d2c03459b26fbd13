import type { Catalogue } from '../core/check/catalogue.ts';
import { UsageError } from '../core/errors.ts';
import type { Fault } from '../core/faults/fault.ts';
import { faultsFrom } from '../core/faults/format.ts';
import { unknownWord } from '../core/spelling.ts';
import type { Seamline, SeamlineOptions } from './types.ts';

export interface Switches extends Pick<Seamline, 'faultOn' | 'faultOff'> {
  /** Those that are on. The tap reads this very list. */
  active: Fault[];
  /** Those that are or were. */
  used: Fault[];
}

function requireSwitchable({ id, pageScript }: Fault): void {
  if (pageScript)
    throw new UsageError(
      `The fault ${id} patches the page as it opens, so it cannot be switched. Give it in "faults".`,
    );
}

export function createSwitches(given: SeamlineOptions['faults'] = [], catalogue: Catalogue): Switches {
  const active = faultsFrom(given, catalogue);
  const used = [...active];
  const keep = (faults: readonly Fault[]): void => void active.splice(0, active.length, ...faults);
  return {
    active,
    used,
    faultOn(...named) {
      const faults = faultsFrom(named, catalogue);
      faults.forEach(requireSwitchable);
      for (const fault of faults) {
        // The tap counts exchanges for each rule, and a copy starts from none.
        const fresh = { ...fault, rules: fault.rules?.map((rule) => ({ ...rule })) };
        keep([...active.filter(({ id }) => id !== fault.id), fresh]);
        if (!used.some(({ id }) => id === fault.id)) used.push(fault);
      }
    },
    faultOff(...ids) {
      const known = used.map(({ id }) => id);
      const unknown = ids.find((id) => !known.includes(id));
      if (unknown !== undefined) throw new UsageError(`It was never on. ${unknownWord('fault', unknown, known)}`);
      const leaving = active.filter(({ id }) => ids.length === 0 || ids.includes(id));
      leaving.forEach(requireSwitchable);
      keep(active.filter((fault) => !leaving.includes(fault)));
    },
  };
}
