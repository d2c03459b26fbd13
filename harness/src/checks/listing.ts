import { scenarioOf } from '../faults/fault.ts';
import { NETWORK_FAULTS } from '../faults/network.ts';
import type { Listing } from '../listing.ts';
import { CHECKS } from './catalogue.ts';

/** The catalogue as plain data. The build saves it, so that a command can name every check without loading any. */
export function listing(): Listing {
  const proofs = CHECKS.flatMap(({ id: check, level, faults }) => faults.map((fault) => ({ fault, check, level })));
  return {
    checks: CHECKS.map(({ id, level, rule, source, advice, faults }) => ({
      id,
      level,
      rule,
      source,
      advice,
      faults: faults.map((fault) => fault.id),
    })),
    faults: [...proofs, ...NETWORK_FAULTS.map((fault) => ({ fault }))].map(({ fault, ...proves }) => {
      const { id, summary, culprit } = fault;
      return { id, summary, culprit, ...proves, scenario: scenarioOf(fault) };
    }),
  };
}
