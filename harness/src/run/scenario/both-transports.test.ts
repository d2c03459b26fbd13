import { serviceEntry } from '@seamline/protocols/ucp/profile';
import { expect, test } from 'vitest';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { onBothTransports } from './both-transports.ts';
import { probeFiles } from './find.ts';
import { loadScenario } from './load.ts';

function overMcp(...transports) {
  const names = ['lifecycle', 'discount', 'invalid-requests', 'discovery'].map((name) => `conformance/ucp/${name}`);
  const services = { 'dev.ucp.shopping': transports.map((one) => serviceEntry(one, 'https://shop.example')) };
  const target = { agreed: { ucp: { version: '2026-04-08', services } } };
  const played = onBothTransports(
    probeFiles(names).map((file) => loadScenario(file, CATALOGUE)),
    target,
  );
  return played.filter(({ transport }) => transport === 'mcp').map(({ id }) => id);
}

test('a probe that leaves the transport open is played again over MCP, if the business offers both', () => {
  expect(overMcp('rest', 'mcp')).toEqual(['conformance/ucp/lifecycle']);
  expect(overMcp('rest')).toEqual([]);
});
