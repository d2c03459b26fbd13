import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';
import { parse } from 'yaml';
import * as z from 'zod';
import { packagePath } from '../src/core/paths.ts';
import { bundled, type Row, row } from './measure.ts';
import { type Guard, guardsIn, instrumented } from './mutation/guards.ts';

const SERVICES = ['checkout', 'agent', 'identity'];
const GOAL_PERCENT = 95;
const SURVIVORS = z.array(z.strictObject({ reason: z.string(), excused: z.boolean(), guards: z.array(z.string()) }));

const sourceOf = (file: string): string => readFileSync(packagePath(`services/${file}`), 'utf8');

function guardsOf(service: string): Guard[] {
  const files = readdirSync(packagePath(`services/${service}/src`), { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => `${service}/src/${name.replaceAll(sep, '/')}`);
  return guardsIn(new Map(files.sort().map((file) => [file, sourceOf(file)])));
}

function instrumenting(guards: readonly Guard[]): Plugin {
  return {
    name: 'guards',
    setup: (build) =>
      build.onLoad({ filter: /services.*\.ts$/ }, ({ path }) => {
        const file = relative(packagePath('services'), path).replaceAll(sep, '/');
        const own = guards.filter((guard) => guard.file === file);
        return own.length > 0 ? { contents: instrumented(sourceOf(file), own), loader: 'ts' } : undefined;
      }),
  };
}

/** The share of our services' disabled guards that `check --allow-orders` notices. `only` is a pattern of their ids. */
export async function mutationScore(only = ''): Promise<Row[]> {
  const guards = SERVICES.flatMap(guardsOf);
  const listed = SURVIVORS.parse(parse(readFileSync(packagePath('harness/bench/mutation/survivors.yaml'), 'utf8')));
  for (const entry of listed.flatMap((group) => group.guards))
    if (!guards.some(({ id }) => id === entry)) console.error(`survivors.yaml lists a guard that is gone: ${entry}`);

  const bundle = await bundled('mutation/our-services', [instrumenting(guards)]);
  const { tryOurMutants }: typeof import('./mutation/our-services.ts') = await import(pathToFileURL(bundle).href);
  const tried = await tryOurMutants(guards.map(({ id }) => id).filter((id) => new RegExp(only).test(id)));
  const mutants = tried.map((mutant) => {
    const { reason, excused } = (!mutant.killedBy && listed.find((group) => group.guards.includes(mutant.id))) || {};
    return { ...mutant, reason, excused };
  });
  writeFileSync(packagePath('harness/bench/dist/mutants.json'), JSON.stringify(mutants, null, 2));

  const counted = mutants.filter(({ excused }) => !excused);
  const survivors = counted.filter(({ killedBy }) => !killedBy);
  for (const { id, reason } of survivors) console.error(`Survived: ${id}\n  ${reason ?? 'No reason is listed.'}`);
  const killed = counted.length - survivors.length;
  console.error(`${mutants.length} mutants: ${killed} killed, ${survivors.length} survived, the others are excused.`);
  return [row('mutation', Math.floor((100 * killed) / counted.length), GOAL_PERCENT, 'of the goal', '%')];
}
