import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { numberAt, parseJson } from '@seamline/protocols/json';
import { openNetwork } from '../src/net/network.ts';
import { CLI, type Row, row } from './measure.ts';
import { type Addresses, studioFlows } from './studio-flows.ts';

const CLIENTS = 16;
const MOST_MB = 500;
/** Makes the studio's process say its peak of resident memory, in KiB, when it is asked. */
const REPORTER = "process.on('message', () => process.send(process.resourceUsage().maxRSS))";

/** `seamline up` under as much traffic as it takes, with a viewer following. Its findings go to the terminal. */
export async function studioLoad(seconds = 600): Promise<Row[]> {
  const args = ['--import', `data:text/javascript,${REPORTER}`, CLI, 'up', '--port', '0', '--json'];
  const studio = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  const { send, close } = openNetwork(() => false, 60_000);
  try {
    if (!studio.stdout) throw new Error('The studio did not start.');
    const [line] = await once(createInterface(studio.stdout), 'line');
    const addresses: Addresses = JSON.parse(line);
    const flows = await studioFlows(addresses, send);
    const until = performance.now() + seconds * 1000;
    let begun = 0;

    async function client(): Promise<void> {
      while (performance.now() < until) await flows[++begun % flows.length]?.(1 + (begun % 5));
    }
    async function viewer(): Promise<void> {
      for (let after = -1; performance.now() < until; ) {
        const body = await (await fetch(`${addresses.studio}/api/view?after=${after}`)).text();
        after = numberAt(parseJson(body), 'version') ?? after;
      }
    }
    await Promise.all([viewer(), ...Array.from({ length: CLIENTS }, client)]);

    studio.send('peak');
    const [kib] = await once(studio, 'message');
    return [
      row('studio-load', (kib * 1024) / 1e6, MOST_MB, 'of the limit', 'MB'),
      row('studio-load-flows', begun / seconds, undefined, 'times as fast', 'flows/s'),
    ];
  } finally {
    studio.kill('SIGKILL');
    await close();
  }
}
