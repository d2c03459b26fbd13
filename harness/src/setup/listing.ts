import { MERCHANT_FAULTS } from '../checks/faults/merchant.ts';
import { NETWORK_FAULTS } from '../checks/faults/network.ts';
import { scenarioOf } from '../core/faults/fault.ts';
import { CATALOGUE } from './catalogue.ts';
import type { Listing } from './saved-listing.ts';

/** The catalogue as plain data. The build saves it, so that `list` need not load every check. */
export function listing(): Listing {
  const proofs = CATALOGUE.checks.flatMap(({ id: check, level, faults }) =>
    faults.map((fault) => ({ fault, check, level })),
  );
  const others = [
    ...NETWORK_FAULTS.map((fault) => ({ fault, kind: 'network' as const })),
    ...MERCHANT_FAULTS.map((fault) => ({ fault, kind: 'lure' as const })),
  ];
  return {
    checks: CATALOGUE.checks.map(({ id, level, rule, source, advice, faults }) => ({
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
