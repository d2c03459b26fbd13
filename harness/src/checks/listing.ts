import { scenarioOf } from '../faults/fault.ts';
import { LURES } from '../faults/lures.ts';
import { NETWORK_FAULTS } from '../faults/network.ts';
import type { Listing } from '../listing.ts';
import { CHECKS } from './catalogue.ts';

/** The catalogue as plain data. The build saves it, so that a command can name every check without loading any. */
export function listing(): Listing {
  const proofs = CHECKS.flatMap(({ id: check, level, faults }) => faults.map((fault) => ({ fault, check, level })));
  const others = [
    ...NETWORK_FAULTS.map((fault) => ({ fault, kind: 'network' as const })),
    ...LURES.map((fault) => ({ fault, kind: 'lure' as const })),
  ];
  return {
    checks: CHECKS.map(({ id, level, rule, source, advice, faults }) => ({
      id,
      level,
      rule,
      source,
      advice,
      faults: faults.map((fault) => fault.id),
    })),
    faults: [...proofs, ...others].map(({ fault, ...purpose }) => {
      const { id, summary, culprit } = fault;
      return { id, summary, culprit, ...purpose, scenario: scenarioOf(fault) };
    }),
  };
}
