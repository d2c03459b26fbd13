import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { FOREIGN_WORKERS } from '../src/run/batch/run-all.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bundled, CLI, median, preloading, type Row, race, row, started } from './measure.ts';
import { bareServices } from './services.ts';

const DELAY_MS = 100;
const FIRST_FINDING_MS = 2000;
const ROUNDS = 3;
const SETTINGS = ['--allow-orders', '--reporter', 'list'];

/** A business that is started by hand, with a config for it, and the command of a suite that takes its URL. */
export interface Peer {
  url?: string;
  config?: string;
  command?: string;
}

async function beside({ config, command }: Peer, id: string, url: string): Promise<Row> {
  const ours = { args: [CLI, 'check', url, ...(config ? ['--config', config] : []), ...SETTINGS], codes: [0, 1] };
  const theirs = command ? [{ program: command, args: [url], codes: [0, 1] }] : [];
  const [time = 0, baseline] = await race([ours, ...theirs], ROUNDS);
  return row(id, time, baseline, 'times as fast');
}

/** The business has to build its URLs from the `Host` header, or the requests would go round the delay. */
export async function ucpCheck(peer: Peer, remote = false): Promise<Row[]> {
  if (!peer.url) return [];
  if (!remote) return [await beside(peer, 'ucp-check', peer.url)];
  const { server, line } = await started([await bundled('plain-proxy'), peer.url, String(DELAY_MS)]);
  return [await beside(peer, 'ucp-check-remote', line).finally(() => server.kill())];
}

/** `check` on our own business, whose every answer comes late, on what it takes for a terminal. */
async function delayedRound(): Promise<{ whole: number; floor: number; firstFinding: number }> {
  const services = await bareServices({ faults: [CATALOGUE.faultNamed('optional-field-renamed')] });
  const { tap } = services;
  const { pass } = tap;
  const arrivals: number[] = [];
  tap.pass = async (opening, deliver) => {
    const isOurs = opening.from === 'checkout';
    if (!isOurs) arrivals.push(performance.now());
    const answer = await pass(opening, deliver);
    return isOurs ? answer : delay(DELAY_MS, answer);
  };
  const command = [CLI, 'check', services.urls.checkout, '--as', 'checkout', ...SETTINGS];
  const began = performance.now();
  const child = spawn(process.execPath, [...preloading('process.stderr.isTTY = true'), ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let firstFinding = Infinity;
  child.stderr.setEncoding('utf8').on('data', (text) => {
    if (/^[✗!] /m.test(text)) firstFinding = Math.min(firstFinding, performance.now() - began);
  });
  await once(child, 'close');
  const whole = performance.now() - began;
  await services.close();
  const startUp = (arrivals[0] ?? began) - began;
  return { whole, floor: startUp + (arrivals.length * DELAY_MS) / FOREIGN_WORKERS.sandbox, firstFinding };
}

export async function ucpCheckDelayed(): Promise<Row[]> {
  const rounds: Awaited<ReturnType<typeof delayedRound>>[] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await delayedRound());
  const of = (key: keyof (typeof rounds)[number]): number => median(rounds.map((one) => one[key]));
  return [
    row('ucp-check-delayed', of('whole'), of('floor'), 'times as long'),
    row('first-finding', of('firstFinding'), FIRST_FINDING_MS, 'of the limit'),
  ];
}
