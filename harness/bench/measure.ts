import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build, type Plugin } from 'esbuild';
import { BUNDLING } from '../bundling.ts';
import { packagePath } from '../src/core/paths.ts';

export const CLI = packagePath('harness/dist/cli.js');

export interface Row {
  id: string;
  ours: number;
  baseline: number | null;
  unit: 'ms' | 'µs' | 'flows/s' | 'MB' | '%';
  ratio: number | null;
  meaning: 'times as fast' | 'times as long' | 'times as much' | 'of the limit' | 'of the goal';
}

export function row(
  id: string,
  ours: number,
  baseline: number | undefined,
  meaning: Row['meaning'],
  unit: Row['unit'] = 'ms',
): Row {
  const oursOnTop = meaning !== 'times as fast' || unit === 'flows/s';
  const ratio = baseline === undefined ? null : Number((oursOnTop ? ours / baseline : baseline / ours).toFixed(2));
  return {
    id,
    ours: Math.round(ours),
    baseline: baseline === undefined ? null : Math.round(baseline),
    unit,
    ratio,
    meaning,
  };
}

export interface Contender {
  /** Node, unless another is named. */
  program?: string;
  args: readonly string[];
  /** Gives the folder to run in, which is by default the project's. */
  folder?(): string;
  env?: NodeJS.ProcessEnv;
  /** The exit codes of a run that did its work. */
  codes?: readonly number[];
}

/** A process that starts a testbed through the API, runs `script` with it as `seamline`, and closes it. */
export function usingApi(options: object, script: string): Contender {
  const whole = `const { startSeamline } = await import('${pathToFileURL(packagePath('harness/dist/index.js'))}');
    const seamline = await startSeamline(${JSON.stringify(options)});
    ${script};
    await seamline.close();`;
  return { args: ['--input-type=module', '-e', whole] };
}

/** The arguments that make Node run a script before its program. */
export function preloading(script: string): string[] {
  return ['--import', `data:text/javascript,${encodeURIComponent(script)}`];
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}

async function time({ program = process.execPath, args, folder, env, codes = [0] }: Contender): Promise<number> {
  const began = performance.now();
  const options = { cwd: folder?.() ?? packagePath('.'), env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  await promisify(execFile)(program, args, options).catch((error: { code: number }) => {
    if (!codes.includes(error.code)) throw error;
  });
  return performance.now() - began;
}

/** The median time of each whole process. They take turns, so that a busy moment hurts all alike. */
export async function race(contenders: readonly Contender[], rounds: number): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index]?.push(await time(contender));
  }
  return times.map(median);
}

/** Bundles a file of this folder as the product is bundled, so that neither side pays for compiling. */
export async function bundled(name: string, plugins: Plugin[] = []): Promise<string> {
  const outfile = packagePath(`harness/bench/dist/${name}.js`);
  await build({ ...BUNDLING, entryPoints: [packagePath(`harness/bench/${name}.ts`)], outfile, plugins });
  return outfile;
}

/** Starts a server, and gives the line that it prints when it is ready. */
export async function started(args: readonly string[]): Promise<{ server: ChildProcess; line: string }> {
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [line] = await once(createInterface(server.stdout), 'line');
  return { server, line };
}
