import { endpointOf } from '@seamline/protocols/ucp/profile';
import type { Target } from '../../testbed/target/target.ts';
import type { Scenario } from './load.ts';

/** The probes, and where a business offers both REST and MCP, once more over MCP each that leaves the transport open. */
export function onBothTransports(probes: readonly Scenario[], target: Target): Scenario[] {
  const profile = target.agreed;
  if (!endpointOf(profile, 'rest') || !endpointOf(profile, 'mcp')) return [...probes];
  const open = probes.filter(({ transport, oneTransport, needs: stated, steps }) => {
    const needs = [...stated, ...steps.flatMap((step) => step.needs)];
    return !transport && !oneTransport && needs.includes('direct') && !needs.includes('rest');
  });
  return [
    ...probes,
    ...open.map((probe): Scenario => ({ ...probe, name: `${probe.name}, over MCP`, transport: 'mcp' })),
  ];
}
