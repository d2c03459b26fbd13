import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { saved } from './inputs.ts';
import { CLI, type Row, race, row } from './measure.ts';
import { bareServices } from './services.ts';

/** Our agent's card and keys, as files. */
async function cardFiles(): Promise<string[]> {
  const services = await bareServices();
  const save = async (name: string): Promise<string> => {
    const response = await fetch(`${services.urls.agent}/.well-known/${name}`, { headers: { 'a2a-version': '1.0' } });
    return saved(name, await response.text());
  };
  return Promise.all([save('agent-card.json'), save('jwks.json')]).finally(services.close);
}

/** The first row is the slowest of the three commands. */
export async function startup(): Promise<Row[]> {
  const [card = '', keys = ''] = await cardFiles();
  const commands = { help: ['--help'], list: ['list'], card: ['check', card, '--jwks', keys, '--reporter', 'list'] };
  const [node, ...times] = await race(
    [{ args: ['-e', '0'] }, ...Object.values(commands).map((args) => ({ args: [CLI, ...args] }))],
    11,
  );
  return [
    row('startup', Math.max(...times), node, 'times as long'),
    ...Object.keys(commands).map((name, index) => row(`startup-${name}`, times[index] ?? 0, node, 'times as long')),
  ];
}

export async function purchase(): Promise<Row[]> {
  const blank = `const browser = await (await import('playwright-core')).chromium.launch({ executablePath: ${JSON.stringify(ensureBrowser())} });
    await browser.newPage(); await browser.close();`;
  const [ours = 0, baseline] = await race(
    [{ args: [CLI, 'run', 'purchase', '--reporter', 'list'] }, { args: ['--input-type=module', '-e', blank] }],
    5,
  );
  return [row('purchase', ours, baseline, 'times as long')];
}
