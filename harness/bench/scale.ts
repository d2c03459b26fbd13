import { mkdtempSync } from 'node:fs';
import { listen } from '../src/net/listener.ts';
import { withForeignParties } from './foreign-parties.ts';
import { checksOf, FOLDER, feedOf, saved } from './inputs.ts';
import { bundled, CLI, type Contender, type Row, race, row, started, usingApi } from './measure.ts';

const REPORT = ['--reporter', 'list,json', '--out', `${FOLDER}/scale-report`];

/** The time at ten times a size, over the time at that size. Both include the start of the process. */
async function tenfold(id: string, size: number, contender: (size: number) => Contender): Promise<Row[]> {
  const [large = 0, small] = await race([size * 10, size].map(contender), 1);
  return [row(`scale-${id}`, large, small, 'times as long')];
}

function command(...args: string[]): Contender {
  return { args: [CLI, ...args, ...REPORT] };
}

/** A bundled scenario or a list of steps, under a config: through `run`, and through the API. */
async function played(
  id: string,
  size: number,
  inputs: (size: number) => { steps: string | readonly object[]; config?: object },
): Promise<Row[]> {
  function filesOf(one: number): { scenario: string; config: string } {
    const { steps, config = {} } = inputs(one);
    const scenario = typeof steps === 'string' ? steps : saved(`${id}-${one}.yaml`, { steps });
    return { scenario, config: saved(`${id}-${one}.config.yaml`, config) };
  }
  const byCommand = await tenfold(id, size, (one) => {
    const { scenario, config } = filesOf(one);
    return command('run', scenario, '--config', config);
  });
  const byApi = await tenfold(`${id}-api`, size, (one) => {
    const { scenario, config } = filesOf(one);
    return usingApi({ config }, `await seamline.play(${JSON.stringify(scenario)}); await seamline.assertHeld()`);
  });
  return [...byCommand, ...byApi];
}

function repeated(times: number, steps: readonly object[]): object[] {
  return Array.from({ length: times }, () => steps).flat();
}

function purchase(step: 'checkout.call' | 'agent.send', lines = 1): object[] {
  const line_items = repeated(lines, [{ item: { id: 'assam' }, quantity: 1 }]);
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

const CONVERSATION = { 'agent.send': 'create_checkout', with: { line_items: [{ item: { id: 'tea' }, quantity: 1 }] } };

/** A team's command that makes so many purchases through a tap. */
async function tapped(): Promise<Row[]> {
  const [{ server, line }, buyer, { url, close }] = await Promise.all([
    started([await bundled('serve')]),
    bundled('buy'),
    listen(),
  ]);
  close();
  const tap = [CLI, 'tap', `${new URL(url).port}=${JSON.parse(line).checkout}`, ...REPORT];
  return tenfold('tap', 300, (flows) => ({
    args: [...tap, '--', process.execPath, buyer, line, url, String(flows)],
  })).finally(() => server.kill());
}

export const SCALE: Record<string, () => Promise<Row[]>> = {
  'scale-runs': () => tenfold('runs', 100, (runs) => command('run', 'journeys/rest-alone', '--repeat', String(runs))),
  'scale-exchanges': () =>
    played('exchanges', 300, (size) => ({ steps: repeated(Math.round(size / EXCHANGES_PER_ROUND), ROUND) })),
  'scale-lines': () =>
    played('lines', 10, (lines) => ({
      steps: [...purchase('checkout.call', lines), ...purchase('agent.send', lines)],
    })),
  'scale-tools': () =>
    withForeignParties((origin) =>
      played('tools', 30, (tools) => ({
        steps: Array.from({ length: tools }, (_, shelf) => ({ 'page.call': `search_shelf_${shelf}` })),
        config: { targets: { page: `${origin}/${tools}` } },
      })),
    ),
  'scale-check-page': () =>
    withForeignParties((origin) =>
      tenfold('check-page', 30, (tools) => command('check', `${origin}/${tools}`, '--as', 'page')),
    ),
  'scale-init': () =>
    withForeignParties((origin) =>
      tenfold('init', 30, (tools) => ({
        args: [CLI, 'init', `${origin}/${tools}`, '--config', saved('empty.yaml', {})],
        folder: () => mkdtempSync(`${FOLDER}/init-`),
      })),
    ),
  'scale-conversation': () =>
    withForeignParties((agent) =>
      played('conversation', 50, (size) => ({
        steps: repeated(size, [CONVERSATION]),
        config: { targets: { agent }, allow: { orders: true } },
      })),
    ),
  'scale-catalog': () =>
    played('catalog', 1000, (size) => ({ steps: 'purchase', config: { merchant: { catalog: feedOf(size) } } })),
  'scale-audit': () =>
    played('audit', 1000, (size) => ({
      steps: 'conformance/handoff/audit',
      config: { merchant: { catalog: feedOf(size) } },
    })),
  'scale-own-checks': () =>
    played('own-checks', 100, (size) => ({ steps: repeated(10, ROUND), config: { checks: [checksOf(size)] } })),
  'scale-tap': tapped,
};
