import { serviceEntry } from '@seamline/protocols/ucp/profile';
import { expect, test } from 'vitest';
import { probeFiles } from '../scenario/find.ts';
import { loadScenario } from '../scenario/load.ts';
import { onBothTransports } from './both-transports.ts';

function overMcp(...transports) {
  const names = ['lifecycle', 'discount', 'invalid-requests', 'discovery'].map((name) => `conformance/ucp/${name}`);
  const services = { 'dev.ucp.shopping': transports.map((one) => serviceEntry(one, 'https://shop.example')) };
  const target = { agreed: { ucp: { version: '2026-04-08', services } } };
  const played = onBothTransports(
    probeFiles(names).map((file) => loadScenario(file)),
    target,
  );
  return played.filter(({ transport }) => transport === 'mcp').map(({ id }) => id);
}

test('a probe that leaves the transport open is played again over MCP, if the business offers both', () => {
  expect(overMcp('rest', 'mcp')).toEqual(['conformance/ucp/lifecycle']);
  expect(overMcp('rest')).toEqual([]);
});
