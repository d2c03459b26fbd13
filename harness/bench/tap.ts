import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { listen } from '../src/net/listener.ts';
import { bundled, CLI, median, preloading, type Row, row, started } from './measure.ts';
import { flood, type Served, type UcpClient, ucpClient } from './ucp-client.ts';

const WARM_UP_MS = 4000;
const MEASURED_MS = 20_000;
const PLAIN_MS = 5000;
const SINGLE_FLOWS = 400;
const MOST_MB = 500;
/** Makes the tap's process say how many bytes of memory it holds, when it is asked. */
const REPORTER = "process.on('message', () => process.send(process.memoryUsage.rss())); process.channel?.unref()";

interface RunningTap {
  url: string;
  megabytes(): Promise<number>;
  /** Waits until it has judged everything, and gives the number of exchanges that its report states. */
  stop(): Promise<number>;
}

async function withTap<Result>(
  work: (tap: RunningTap, client: UcpClient, served: Served) => Promise<Result>,
): Promise<Result> {
  const business = await started([await bundled('serve')]);
  const served: Served = JSON.parse(business.line);
  const client = await ucpClient(served);
  const { url, close } = await listen();
  close();
  const command = [CLI, 'tap', `${new URL(url).port}=${served.checkout}`, '--reporter', 'list'];
  const args = [...preloading(REPORTER), ...command];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
  try {
    if (!child.stdout || !child.stderr) throw new Error('The tap did not start.');
    const printed = text(child.stdout);
    await once(child.stderr, 'data');
    const running: RunningTap = {
      url,
      async megabytes() {
        child.send('rss');
        return (await once(child, 'message'))[0] / 1e6;
      },
      async stop() {
        child.kill('SIGINT');
        const [, judged] = /0 errors, .*\((\d+) exchanges judged/.exec(await printed) ?? [];
        if (!judged) throw new Error(`The tap did not pass sound traffic:\n${await printed}`);
        return Number(judged);
      },
    };
    return await work(running, client, served);
  } finally {
    child.kill('SIGKILL');
    business.server.kill();
    await client.close();
  }
}

/** For each origin, the median time of a request that is sent alone, in microseconds. They take turns. */
async function medians(client: UcpClient, origins: readonly string[]): Promise<number[]> {
  const times = origins.map((): number[] => []);
  for (let round = 0; round < SINGLE_FLOWS; round++) {
    for (const [index, origin] of origins.entries()) {
      const began = performance.now();
      await client.buy(origin);
      times[index]?.push(((performance.now() - began) / 2) * 1000);
    }
  }
  return times.map(median);
}

/** Signed purchases from our business, through `seamline tap` with all checks on, and through a proxy that only pipes. */
export function tap(): Promise<Row[]> {
  return withTap(async (tapped, client, { checkout }) => {
    const plain = await started([await bundled('plain-proxy'), checkout]);
    async function plainRate(): Promise<number> {
      const from = performance.now();
      return (await flood(client, plain.line, PLAIN_MS)) / (performance.now() - from);
    }
    try {
      await flood(client, plain.line, WARM_UP_MS);
      const before = await plainRate();
      const warming = await flood(client, tapped.url, WARM_UP_MS);
      const [direct = 0, piped = 0, judged = 0] = await medians(client, [checkout, plain.line, tapped.url]);

      const from = performance.now();
      const flows = await flood(client, tapped.url, MEASURED_MS);
      // The time until the last exchange has been judged counts, so that no backlog flatters the figure.
      const exchanges = await tapped.stop();
      const rate = flows / (performance.now() - from);
      if (exchanges !== 2 * (warming + SINGLE_FLOWS + flows)) throw new Error(`Only ${exchanges} were judged.`);
      // The better of the two, so that no busy moment lowers the baseline.
      const baseline = Math.max(before, await plainRate());
      return [
        row('tap', rate * 1000, baseline * 1000, 'times as fast', 'flows/s'),
        row('tap-latency', judged - direct, piped - direct, 'times as long', 'µs'),
      ];
    } finally {
      plain.server.kill();
    }
  });
}

/** The most memory that the tap holds in each quarter of a long flood. */
export function tapMemory(seconds = 240): Promise<Row[]> {
  return withTap(async (tapped, client) => {
    const rows: Row[] = [];
    for (const quarter of [1, 2, 3, 4]) {
      let most = 0;
      for (const until = performance.now() + seconds * 250; performance.now() < until; ) {
        await flood(client, tapped.url, 1000);
        most = Math.max(most, await tapped.megabytes());
      }
      rows.push(row(`tap-memory-${quarter}`, most, MOST_MB, 'of the limit', 'MB'));
    }
    return [
      ...rows,
      row('tap-memory-flows', (await tapped.stop()) / 2 / seconds, undefined, 'times as fast', 'flows/s'),
    ];
  });
}
