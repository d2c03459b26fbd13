import { existsSync, statSync } from 'node:fs';
import { at } from '@seamline/protocols/json';
import type { Swappable } from '../../config/format.ts';
import { requireUrl } from '../../config/load.ts';
import { UsageError } from '../../errors.ts';
import { checkReport } from '../../report/check-list.ts';
import { probeFiles } from '../../scenario/find.ts';
import { loadScenario } from '../../scenario/load.ts';
import { runAll } from '../../scenario/run-all.ts';
import { discoverOrigin } from '../../target/discover.ts';
import { involves } from '../../target/unmet.ts';
import { readJsonFile, shownPath } from '../../user-file.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';
import { weighed } from '../policy.ts';
import { type TargetOptions, withTarget } from '../target.ts';

export interface CheckOptions extends RunningOptions, TargetOptions {
  as?: Swappable;
  probe?: string[];
  jwks?: string;
}

interface FileKind {
  name: string;
  matches(document: unknown): boolean;
  check(path: string, document: unknown, options: CheckOptions): Promise<number>;
}

const FILE_LIMIT_BYTES = 256 * 1024 * 1024;
const FILE_NAME = /^[.\\/]|\.(json|har|ya?ml)$/i;

/** The first kind that matches a file's content judges it. */
const FILE_KINDS: FileKind[] = [
  {
    name: 'a HAR recording',
    matches: (document) => at(document, 'log') !== undefined,
    check: async (...args) => (await import('./check-har.ts')).default(...args),
  },
];

function checkFile(path: string, options: CheckOptions): Promise<number> {
  const document = readJsonFile(path, FILE_LIMIT_BYTES);
  const kind = FILE_KINDS.find(({ matches }) => matches(document));
  if (kind) return kind.check(path, document, options);
  const known = FILE_KINDS.map(({ name }) => name).join(' or ');
  throw new UsageError(`${shownPath(path)} is not ${known}.`);
}

export default async function check(place: string | undefined, options: CheckOptions): Promise<number> {
  if (place && existsSync(place) && statSync(place).isFile()) return checkFile(place, options);
  if (place && FILE_NAME.test(place) && !/:\/\/|\/\.well-known\//.test(place))
    throw new UsageError(`There is no file ${place}.`);
  const url = place === undefined ? undefined : requireUrl(place);
  const probes = probeFiles(options.probe ?? []).map((file) => loadScenario(file));
  const args = [...(url ? [url] : []), ...(options.as ? ['--as', options.as] : [])];
  const seed = seedOf(options);

  return withTarget(
    options,
    args,
    (config, settings) => discoverOrigin(url, config, { ...settings, as: options.as }),
    async (target, settings) => {
      const suited = probes.filter(
        (probe) => probe.faults.length + probe.findings.length === 0 && involves(probe, target),
      );
      const plans = suited.map((scenario) => ({ scenario, faults: [], seed }));
      return conclude(weighed(await runBatch(runAll, plans, options, settings), options), options, checkReport);
    },
  );
}
