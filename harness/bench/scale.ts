import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { numberAt } from '@seamline/protocols/json';
import { packagePath } from '../src/core/paths.ts';
import { CLI, type Row, race, row } from './measure.ts';

const FOLDER = packagePath('harness/bench/dist');
const REPORT = ['--reporter', 'list,json', '--out', `${FOLDER}/scale-report`];

/** The time of a command at ten times a size, over its time at that size. Both include the start of the process. */
async function tenfold(id: string, size: number, command: (size: number) => string[]): Promise<Row> {
  const contenders = [size * 10, size].map((one) => ({ args: [CLI, ...command(one), ...REPORT] }));
  const [large = 0, small] = await race(contenders, 1);
  return row(id, large, small, 'times as long');
}

function scenarioFile(name: string, steps: readonly object[]): string {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/${name}.yaml`, JSON.stringify({ steps }));
  return `${FOLDER}/${name}.yaml`;
}

function purchase(step: 'checkout.call' | 'agent.send', lines = 1): object[] {
  const line_items = Array.from({ length: lines }, () => ({ item: { id: 'assam' }, quantity: 1 }));
  return [{ [step]: 'create_checkout', with: { line_items } }, { [step]: 'complete_checkout' }];
}

/** A purchase over REST and one through the agent, once the cached profiles have gone stale. */
const ROUND = [
  { 'clock.advance': '10m' },
  { 'checkout.call': 'search_catalog', with: { query: 'tea' } },
  ...purchase('checkout.call'),
  { 'checkout.call': 'get_order' },
  ...purchase('agent.send'),
];
const EXCHANGES_PER_ROUND = 17;

function pageWith(tools: number): string {
  return `<!doctype html><title>Shelves</title><h1>Shelves</h1><script>
    for (let shelf = 0; shelf < ${tools}; shelf++) document.modelContext?.registerTool({
      name: 'search_shelf_' + shelf,
      description: 'Finds the teas on shelf ' + shelf + ' whose title holds a word.',
      inputSchema: { type: 'object', properties: { ['word' + shelf]: { type: 'string' } } },
      annotations: { readOnlyHint: true },
      execute: async () => ({ teas: [] }),
    });
  </script>`;
}

/** A scenario calls every tool once. `check` would stop at its limit, and so flatter the large page. */
async function scaleTools(): Promise<Row> {
  const server = createServer(({ url = '' }, response) => {
    const [, tools] = /^\/(\d+)$/.exec(url) ?? [];
    response.writeHead(tools ? 200 : 404, { 'content-type': 'text/html' }).end(tools && pageWith(Number(tools)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${numberAt(server.address(), 'port')}`;
  const command = (tools: number): string[] => {
    const calls = Array.from({ length: tools }, (_, shelf) => ({ 'page.call': `search_shelf_${shelf}` }));
    return ['run', scenarioFile(`tools-${tools}`, calls), '--page', `${origin}/${tools}`];
  };
  return tenfold('scale-tools', 30, command).finally(() => server.close());
}

export const SCALE: Record<string, () => Promise<Row[]>> = {
  'scale-exchanges': async () => [
    await tenfold('scale-exchanges', 300, (exchanges) => {
      const rounds = Array.from({ length: Math.round(exchanges / EXCHANGES_PER_ROUND) }, () => ROUND);
      return ['run', scenarioFile(`exchanges-${exchanges}`, rounds.flat())];
    }),
  ],
  'scale-tools': async () => [await scaleTools()],
  'scale-lines': async () => [
    await tenfold('scale-lines', 10, (lines) => [
      'run',
      scenarioFile(`lines-${lines}`, [...purchase('checkout.call', lines), ...purchase('agent.send', lines)]),
    ]),
  ],
  'scale-runs': async () => [
    await tenfold('scale-runs', 100, (runs) => ['run', 'journeys/rest-alone', '--repeat', String(runs)]),
  ],
};
