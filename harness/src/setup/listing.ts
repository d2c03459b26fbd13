import { MERCHANT_FAULTS } from '../checks/faults/merchant.ts';
import { NETWORK_FAULTS } from '../checks/faults/network.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import { type Fault, scenarioOf } from '../core/faults/fault.ts';
import type { FaultKind, Listing } from './saved-listing.ts';

/** What a fault that proves no check is for. */
export function kindOf(fault: Fault): FaultKind {
  return NETWORK_FAULTS.includes(fault) ? 'network' : MERCHANT_FAULTS.includes(fault) ? 'lure' : 'own';
}

/** The catalogue as plain data. The build saves it, so that `list` need not load every check. */
export function listing(catalogue: Catalogue): Listing {
  const proofs = catalogue.checks.flatMap(({ id: check, level, faults }) =>
    faults.map((fault) => ({ fault, check, level })),
  );
  const others = catalogue.faults.slice(catalogue.proofs.length).map((fault) => ({ fault, kind: kindOf(fault) }));
  return {
    checks: catalogue.checks.map(({ id, level, rule, source, advice, faults }) => ({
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
