import type { Fault, Rule } from '../../core/faults/fault.ts';

/** A probe, by its path under `scenarios/conformance/`. */
type Probe = `${'a2a' | 'ucp'}/${string}`;

/**
 * A fault of the party that a probe tests. A business's rules select its own exchanges unless they say otherwise.
 * The paths in an agent's rules start at the whole body.
 */
export function faultIn(probe: Probe, id: string, summary: string, ...given: Partial<Rule>[]): Fault {
  const culprit = probe.startsWith('a2a/') ? 'agent' : 'checkout';
  const rules = given.map(
    ({ on = {}, ...rule }): Rule =>
      culprit === 'agent' ? { envelope: true, on, ...rule } : { on: { to: culprit, ...on }, ...rule },
  );
  return { id, summary, culprit, scenario: `conformance/${probe}`, rules };
}
